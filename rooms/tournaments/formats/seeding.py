"""The order of seeds and their lines in a bracket, so that the best meet last."""

from rooms.tournaments.formats.chance import shuffled
from rooms.tournaments.formats.records import Contest


def best_first(contest: Contest) -> list[int]:
    """The seeds in order, and then the others by lot."""
    seeds = {entry.pair: entry.seed for entry in contest.entries if entry.seed is not None}
    others = (entry.pair for entry in contest.entries if entry.seed is None)
    return sorted(seeds, key=seeds.__getitem__) + shuffled(others, contest.secret, "draw")


def depth(pairs: int) -> int:
    """The rounds of a bracket for so many."""
    return (pairs - 1).bit_length()


def ranks_by_line(rounds: int) -> list[int]:
    """Who stands on each line of a bracket, 0 being the best, for the best to meet last: 0, 3, 1, 2."""
    ranks = [0]
    for _ in range(rounds):
        worst = 2 * len(ranks) - 1
        ranks = [each for rank in ranks for each in (rank, worst - rank)]
    return ranks
