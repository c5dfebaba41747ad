"""The stages of aligning, each of which writes tables."""
