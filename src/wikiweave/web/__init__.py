"""The API and the pages for editors."""
