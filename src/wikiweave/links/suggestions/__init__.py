"""Which words of a text to link, and to what."""
