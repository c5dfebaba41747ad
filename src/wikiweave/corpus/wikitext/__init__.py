"""Wikitext to plain text with headings and links, in time linear in the page's size.

Each module scans for one layer of the syntax, and `parser` applies them in MediaWiki's order.
No scan looks twice for a closing marker that it has failed to find.
"""
