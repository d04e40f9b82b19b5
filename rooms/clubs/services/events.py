"""Results that come from an event of the club's, such as a tournament, and are corrected there."""

from rooms.clubs import limits
from rooms.clubs.models import SLOTS, Change, Club, Member, Result
from rooms.clubs.services import clubs, standings, twins
from rooms.clubs.services.access import lock
from rooms.clubs.services.results import Entry


def draft(club: Club, entry: Entry) -> Result:
    """Unsaved. It is dated today, on a clock that may be behind the one on which the season began."""
    people = {f"{slot}_id": member_id for slot, member_id in zip(SLOTS, entry.people, strict=True)}
    season = clubs.current_season(club)
    return Result(club=club, season=season, played_on=entry.played_on, **_score(entry.games), **people)


def add(club_id: int, key: str, event: str, entry: Entry, by: Member | None) -> None:
    """It needs four members, and a key that the club does not have. `by` is None if it was played online."""
    with lock(club_id) as club:
        result = draft(club, entry)
        if result.season.results.count() >= limits.RESULTS_A_SEASON:
            return
        result.key, result.event = key, event
        result.save()
        result.changes.create(kind=Change.Kind.ENTERED if by else Change.Kind.PLAYED_ONLINE, by=by)
        standings.add(result)
        if by:
            twins.hold_twin(result)


def correct(result: Result, games: tuple[int, int], by: Member) -> None:
    """It keeps its people and its date."""
    if games != (result.games_a, result.games_b):
        _change(result, Change.Kind.CORRECTED, by, **_score(games))
        result.refresh_from_db()
        if result.is_rated and not twins.held_twin(result):
            twins.hold_twin(result)


def take_back(result: Result, by: Member) -> None:
    """It stays in the list, void, and gives up its key to the match that may be played in its place."""
    _change(result, Change.Kind.TAKEN_BACK, by, key=None, voided_by=result.voided_by or by)
    twins.release_twin(result)


def _change(result: Result, kind: Change.Kind, by: Member, **fields: object) -> None:
    with lock(result.club_id):
        Result.objects.filter(pk=result.pk).update(**fields)
        result.changes.create(kind=kind, by=by)
        standings.fall_behind([result.season_id])


def _score(games: tuple[int, int]) -> dict[str, int]:
    return {"games_a": games[0], "games_b": games[1], "a_won": games[0] > games[1]}
