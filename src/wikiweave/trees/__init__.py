"""Gradient-boosted trees, for ranking titles, matching sections and suggesting links.

XGBoost trains them in a process of its own, and NumPy scores them. XGBoost and PyTorch each bring
an OpenMP runtime, and on macOS two of those in one process can crash it.
"""
