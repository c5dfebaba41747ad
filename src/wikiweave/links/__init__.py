"""Adapting a multilingual encoder by predicting the concept that each hyperlink points to."""
