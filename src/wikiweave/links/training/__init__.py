"""Preparing a run, and taking its steps."""
