"""Every change to an evening, and the dates that it has."""
