"""Worker processes, and SQLite's checkpoints."""
