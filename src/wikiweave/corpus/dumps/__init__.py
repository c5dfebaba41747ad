"""Reading pages out of dumps, on all cores."""
