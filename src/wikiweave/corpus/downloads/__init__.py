"""Getting dumps from Wikimedia or a mirror."""
