"""Which sections of two versions of an article are counterparts."""
