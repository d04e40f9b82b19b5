"""A match's terms: forms, presets, and their line in words."""
