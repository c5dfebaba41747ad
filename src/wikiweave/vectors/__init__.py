"""Vectors for short texts."""
