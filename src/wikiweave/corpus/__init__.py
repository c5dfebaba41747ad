"""From dumps and concept tables to articles, sections and links."""
