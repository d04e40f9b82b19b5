"""Every change to the daily game."""
