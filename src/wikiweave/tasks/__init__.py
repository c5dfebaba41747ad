"""Downstream tasks: train on English, and score every language."""
