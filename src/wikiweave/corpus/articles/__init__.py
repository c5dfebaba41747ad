"""Single articles, from a workspace or from the live wikis."""
