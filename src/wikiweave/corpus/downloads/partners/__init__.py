"""Downloading only those articles of a large wiki that a small one needs."""
