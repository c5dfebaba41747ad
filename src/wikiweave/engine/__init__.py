"""Runs the two kinds of stage: a .sql file, and a function over shards."""
