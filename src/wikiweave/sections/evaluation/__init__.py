"""Scoring the method against labels that it has not seen."""
