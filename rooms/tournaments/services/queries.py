"""What each visit to a tournament, and each reading of one of its rooms, asks. These are compiled once."""

from datetime import datetime

from django.db.models import Q, QuerySet

from games.compiled import Select
from rooms.tournaments.models import Arrangement, Claim, Entrant, FixtureRoom, FormerCode, Organiser


@Select
def fixture_room(room_id: int) -> QuerySet[FixtureRoom]:
    rooms = FixtureRoom.objects.filter(room=room_id).select_related("tournament")
    return rooms.defer(*(f"tournament__{name}" for name in ("drawn", "seated", "setup", "final_setup")))


@Select
def current_room(tournament_id: int, fixture_id: int) -> QuerySet[FixtureRoom]:
    rooms = FixtureRoom.objects.filter(tournament=tournament_id, fixture=fixture_id, current=True)
    return rooms.select_related("room")


@Select
def first_former_code(tournament_id: int) -> QuerySet[FormerCode, tuple[str]]:
    return FormerCode.objects.filter(tournament=tournament_id).order_by("pk").values_list("code")[:1]


@Select
def as_organiser(tournament_id: int, player_id: int) -> QuerySet[Organiser]:
    return Organiser.objects.filter(tournament=tournament_id, players=player_id).order_by("number")[:1]


@Select
def as_entrant(tournament_id: int, player_id: int) -> QuerySet[Entrant]:
    return Entrant.objects.playing().filter(tournament=tournament_id, player=player_id)


@Select
def names(tournament_id: int) -> QuerySet[Entrant, tuple[int, str, str]]:
    return (
        Entrant.objects.playing().filter(tournament=tournament_id).values_list("pair", "pair__team", "name")
    )


@Select
def entrants(a: int, b: int) -> QuerySet[Entrant]:
    return Entrant.objects.playing().filter(Q(pair=a) | Q(pair=b)).only("pair", "player", "name")


@Select
def dealt_to_pairs(a: int, b: int) -> QuerySet[FixtureRoom, tuple[int, int, bool, datetime | None]]:
    """Each match of either pair: its own two, whether it can still decide its fixture, and when it ended."""
    rooms = FixtureRoom.objects.filter(Q(a=a) | Q(a=b) | Q(b=a) | Q(b=b), match__isnull=False)
    return rooms.values_list("a", "b", "current", "match__ended_at")


@Select
def claims(tournament_id: int, fixture_id: int) -> QuerySet[Claim, tuple[int, bool]]:
    made = Claim.objects.filter(tournament=tournament_id, fixture=fixture_id)
    return made.values_list("pair", "only_waiting")


@Select
def proposals(tournament_id: int, fixture_id: int) -> QuerySet[Arrangement, tuple[int]]:
    own = Arrangement.objects.filter(tournament=tournament_id, fixture=fixture_id)
    return own.exclude(proposed_by=None).values_list("pk")


@Select
def undealt(
    tournament_id: int,
) -> QuerySet[FixtureRoom, tuple[int, int, int, bool, datetime | None, datetime | None]]:
    rooms = FixtureRoom.objects.filter(tournament=tournament_id, current=True, match=None)
    return rooms.values_list("fixture", "pk", "room", "on_hold", "not_before", "starts_at")
