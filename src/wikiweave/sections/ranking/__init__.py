"""Scoring pairs of titles, on arrays. Nothing here knows where the titles came from."""
