"""Reads a pasted list of pairs, teams or single players. It gives the likeliest reading, and its doubts."""

from rooms.tournaments.lists.checks import checked, folded, key_of
from rooms.tournaments.lists.reading import read_list
from rooms.tournaments.lists.records import Doubt, Each, Entered, ListLine, Reading

__all__ = ["Doubt", "Each", "Entered", "ListLine", "Reading", "checked", "folded", "key_of", "read_list"]
