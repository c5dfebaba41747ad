"""Each family of tasks: its official files, its predictions and its metric."""
