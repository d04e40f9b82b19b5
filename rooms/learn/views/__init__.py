"""The learning pages."""
