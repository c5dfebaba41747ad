"""Scoring the title index against labels."""
