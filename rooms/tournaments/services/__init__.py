"""Every change to a tournament. Each takes its lock, and refuses with a `RefusedError`."""
