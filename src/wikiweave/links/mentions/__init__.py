"""Finding the words of a text that name a concept. Annotating and suggesting both start here."""
