"""Scoring pairs of titles, on arrays. See `nearest`, then `features`, then `ranker`."""
