"""Editors' own labels: what to ask, where answers are kept, and what they agree on."""
