"""Models, tasks and seeds compared in one resumable job."""
