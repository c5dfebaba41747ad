"""Jobs that span rooms."""
