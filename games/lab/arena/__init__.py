"""Plays one pair against another over many games. See docs/arena.md."""
