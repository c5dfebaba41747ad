"""Which sentences of an article say something that its version in another language does not."""
