"""The tables of a contest in any format."""

from rooms.tournaments.formats import groups, knockout, league, lives
from rooms.tournaments.formats.ranking import Row
from rooms.tournaments.formats.records import Contest, Format


def tables(contest: Contest) -> tuple[tuple[Row, ...], ...]:
    """One for each group, or else a single one."""
    match contest.plan.format:
        case Format.LEAGUE:
            return league.tables(contest)
        case Format.GROUPS:
            return groups.tables(contest)
        case Format.KNOCKOUT:
            return (knockout.table(contest),)
        case Format.LIVES:
            return (lives.table(contest),)
