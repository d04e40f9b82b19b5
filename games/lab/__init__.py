"""The arena, training and benchmarks. Nothing that serves a page imports it."""
