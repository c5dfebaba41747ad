"""A wiki's own templates, parser functions and Lua modules, expanded as MediaWiki expands them.

`tree` parses a call and `expander` evaluates it, within the limits of `budget`. A value that no
dump holds, such as Wikidata's, is marked as `unknown`, and so is whatever depends on it.
"""
