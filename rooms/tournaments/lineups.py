"""Who made up each pair before a substitute came in, read back from the log."""

from collections import defaultdict
from functools import cached_property

from django.db.models import Max
from django.utils.translation import gettext as _

from games.models import Match
from rooms.tournaments.models import Entrant, Event, FixtureRoom, Tournament

Kind = Event.Kind
_OF_A_RESULT = (
    *(Kind.PROPOSED, Kind.CONFIRMED, Kind.ENTERED, Kind.PLAYED_ONLINE, Kind.CLAIMED, Kind.LEFT_TABLE),
    *(Kind.CORRECTED, Kind.CLEARED, Kind.DROPPED),
)


class Lineups:
    """Each method gives None if no substitute has joined the pair since."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament

    def at(self, event_id: int, pair: int) -> list[Entrant] | None:
        return next((two for until, two in self._former.get(pair, ()) if event_id < until), None)

    def in_event(self, event: Event, pair: int) -> list[Entrant] | None:
        if pair in self._former and event.kind in _OF_A_RESULT:
            reports = self._first_reports.get(event.fixture, ())
            return self.at(max((pk for pk in reports if pk <= event.pk), default=event.pk), pair)
        return self.at(event.pk, pair)

    def in_result_of(self, fixture_id: int, pair: int) -> list[Entrant] | None:
        reports = self._first_reports.get(fixture_id) if pair in self._former else None
        return self.at(reports[-1], pair) if reports else None

    @cached_property
    def _former(self) -> dict[int, list[tuple[int, list[Entrant]]]]:
        """By pair, oldest first: the event that ended a line-up, and its players."""
        swaps = list(self._tournament.events.filter(kind=Kind.SUBSTITUTED).order_by("pk"))
        entrants = self._tournament.entrants.in_bulk() if swaps else {}
        former = defaultdict(list)
        for swap in swaps:
            ids = sorted((swap.about_id or 0, swap.details.get("beside", 0)))
            # While a draw is undone, an entrant can be taken out altogether.
            if all(pk in entrants for pk in ids):
                former[entrants[ids[0]].pair_id].append((swap.pk, [entrants[pk] for pk in ids]))
        return dict(former)

    @cached_property
    def _first_reports(self) -> dict[int | None, list[int]]:
        """By fixture, the event that first told of each playing of it. A later one changes only the score."""
        events = self._tournament.events.filter(kind__in=_OF_A_RESULT).order_by("pk")
        reports, told = defaultdict(list), set()
        for pk, fixture_id, kind in events.values_list("pk", "fixture", "kind"):
            if fixture_id not in told:
                reports[fixture_id].append(pk)
            told.add(fixture_id)
            if kind == Kind.CLEARED:
                told.remove(fixture_id)
        return dict(reports)


def names_by_seat(match: Match) -> list[str]:
    """Those under which a fixture's four had entered. Empty once the tournament or its draw has gone."""
    fixture_room = FixtureRoom.objects.filter(match=match).select_related("tournament").first()
    if fixture_room is None:
        return []
    tournament = fixture_room.tournament
    lineups, playing = Lineups(tournament), tournament.entrants.playing()
    dealt_after = tournament.events.filter(at__lte=match.started_at).aggregate(pk=Max("pk", default=0))["pk"]
    a, b = (
        lineups.at(dealt_after, pair) or list(playing.filter(pair=pair))
        for pair in (fixture_room.a_id, fixture_room.b_id)
    )
    return [one.name or _("A former player") for one in (a[0], b[0], a[1], b[1])]
