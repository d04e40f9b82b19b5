"""Reads a pasted list of pairs, or of single players. What is unsure is a doubt, never a silent guess."""

from rooms.tournaments.lists.checks import check_names, folded
from rooms.tournaments.lists.reading import read_list
from rooms.tournaments.lists.records import Doubt, ListLine, Reading, Skipped

__all__ = ["Doubt", "ListLine", "Reading", "Skipped", "check_names", "folded", "read_list"]
