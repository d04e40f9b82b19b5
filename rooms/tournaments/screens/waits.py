"""An open fixture's table, or what it is waiting for, in words."""

from collections.abc import Callable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from rooms.tournaments import wording
from rooms.tournaments.formats.hall import Hall, Timetable
from rooms.tournaments.formats.records import ONLINE, Fixture, Seat
from rooms.tournaments.formats.seating import pairs_of
from rooms.tournaments.models import Tournament
from rooms.tournaments.services import seats


class Waits:
    def __init__(
        self,
        tournament: Tournament,
        hall: Hall,
        fixtures: Mapping[int, Fixture],
        name_of: Callable[[int], str],
        round_name: Callable[[int], str],
    ) -> None:
        assert tournament.contest
        self._tournament, self._hall, self._name_of = tournament, hall, name_of
        seating, self._now = tournament.seating, seats.now()
        self._timetable = Timetable(tournament.contest, hall, seating.began, self._now)
        self._round, self._round_name = seating.round, round_name(seating.round)
        self._seats = {seat.fixture: seat for seat in seating.seats}
        self._ahead = {seat.fixture: seat for seat in seating.ahead}
        self._playing = {pair: seat for seat in seating.seats for pair in pairs_of(fixtures[seat.fixture])}
        #: Of those that lack only a table, each one's place in the line.
        self._places: dict[int, int] = {}
        lined_up = set(self._playing)
        for key in seating.queue:
            if lined_up.isdisjoint(pairs := pairs_of(fixtures[key])):
                self._places[key] = len(self._places)
                lined_up.update(pairs)

    def seat_of(self, fixture: Fixture) -> Seat | None:
        return self._seats.get(fixture.id)

    def table_of(self, fixture: Fixture) -> str:
        if seat := self._seats.get(fixture.id) or self._ahead.get(fixture.id):
            return _table_name(seat.table)
        if self._hall.by_rounds or self._hall.online:
            return _table_name(self._hall.fixed_table(fixture))
        return ""

    def reason_for(self, fixture: Fixture) -> str:
        """It names no table, or a pair might go to it."""
        if fixture.id in self._seats:
            return ""
        if (start := self._timetable.start_of(fixture)) > self._now:
            time = wording.time_in(self._tournament.time_zone, seats.moment(start))
            return _("Not before %(time)s.") % {"time": time}
        if self._round not in (0, fixture.round):
            return _("Waiting for the round in play to end: %(round)s.") % {"round": self._round_name}
        if busy := [pair for pair in pairs_of(fixture) if pair in self._playing]:
            if len(busy) > 1:
                return _("Both pairs are playing other matches.")
            return _("Waiting for %(pair)s, who are still playing.") % {"pair": self._name_of(busy[0])}
        if self._hall.by_rounds:
            return _("Waiting for its table to be free.")
        if (before := self._places.get(fixture.id)) is None:
            return _("Another match comes first.")
        if not before:
            return _("Next for a free table.")
        return ngettext(
            "Waiting for a table, behind %(count)s match.",
            "Waiting for a table, behind %(count)s matches.",
            before,
        ) % {"count": before}


def _table_name(number: int) -> str:
    return _("Online") if number == ONLINE else wording.table_name(number)
