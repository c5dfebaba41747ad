"""What differs from one Wikipedia to the next."""
