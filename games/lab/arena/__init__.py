"""Plays one pair against another over many games. See docs/reference/arena.md."""
