"""A room as it is read: its snapshot, names and tallies."""
