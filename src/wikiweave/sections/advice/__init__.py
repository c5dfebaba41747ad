"""For an editor: what an article lacks, what to call it, and where it goes."""
