"""Probabilistic Soft Logic: weighted rules over truth values from 0 to 1."""
