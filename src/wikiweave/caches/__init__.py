"""Listing and deleting what can be made or downloaded again."""
