"""`report.html`: what a build holds, how far it can be trusted, and what went wrong."""
