"""What a whole wiki lacks: the articles to improve next, and the subjects to write about."""
