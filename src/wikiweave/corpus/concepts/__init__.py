"""Which concept each title of each wiki stands for."""
