"""Vectors for words and for short texts."""
