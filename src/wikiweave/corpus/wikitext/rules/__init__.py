"""The text that a template shows, worked out from its arguments without its source."""
