"""Adapting a multilingual encoder by predicting where hyperlinks lead."""
