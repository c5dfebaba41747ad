"""Aligning a workspace: the stages that count titles, rank candidates and store the guesses."""
