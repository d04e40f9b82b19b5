"""A room's HTTP pages."""
