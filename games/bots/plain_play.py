"""How readily good cards bet. Training leans towards it, and guesses at hidden cards assume it."""

from games.bots.arrays import Floats


def urge_to_bet(chance: Floats) -> Floats:
    """In log-odds, given the chance of winning the lance."""
    return 4 * (chance - 0.6)
