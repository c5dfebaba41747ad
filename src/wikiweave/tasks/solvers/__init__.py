"""Solvers: each trains on a task's English examples, and returns a function that predicts."""
