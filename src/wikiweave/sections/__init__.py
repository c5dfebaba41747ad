"""Which section titles mean the same in two wikis."""
