"""People's labels: files of them, the store that editors write to, and their consensus."""
