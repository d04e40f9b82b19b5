"""What an organiser has said of tables and times."""

from msgspec import Struct

from rooms.tournaments.formats.records import ONLINE, Contest, Fixture

#: Times that are further apart than so many seconds belong to different sessions.
SESSION = 12 * 3600


class Hall(Struct, frozen=True, kw_only=True):
    #: With None, there is one for every match.
    tables: int | None = None
    by_rounds: bool = False
    #: It has no real tables.
    online: bool = False
    start: int = 0
    #: By round.
    round_starts: dict[int, int] = {}
    deadlines: dict[int, int] = {}
    #: By fixture.
    own_starts: dict[int, int] = {}
    own_tables: dict[int, int] = {}
    #: The fixtures whose cards have been dealt online.
    dealt: frozenset[int] = frozenset()

    @property
    def limit(self) -> int | None:
        """On the matches at once."""
        return None if self.online else self.tables

    def has_table(self, number: int) -> bool:
        return number != ONLINE and (self.tables is None or number <= self.tables)

    def fixed_table(self, fixture: Fixture) -> int:
        """Round by round. If a round has more matches than there are tables, they take turns."""
        if self.online:
            return ONLINE
        if self.has_table(own := self.own_tables.get(fixture.id, ONLINE)):
            return own
        return 1 + (fixture.position % self.tables if self.tables else fixture.position)


class Timetable:
    """When each fixture may start, as seen at one moment."""

    def __init__(self, contest: Contest, hall: Hall, began: int, now: int) -> None:
        self._own = hall.own_starts
        self._rounds: dict[int, int] = {}
        first = next((one.round for one in contest.fixtures if one.is_open), 0)
        time = max(hall.start, began)
        for number in range(1, max([contest.fixtures[-1].round, *hall.round_starts]) + 1):
            # With no time of its own it follows the round before, which has until its deadline to finish.
            if number > first:
                time = max(time, hall.deadlines.get(number - 1, 0))
            self._rounds[number] = time = max(hall.round_starts.get(number, time), began)
        passed = (one for one in (*self._rounds.values(), *self._own.values()) if one <= now)
        #: Whatever was due before this is left over from an earlier session.
        self.session_start = max(passed, default=0) - SESSION

    def start_of(self, fixture: Fixture) -> int:
        return self._own.get(fixture.id) or self._rounds[fixture.round]

    def is_left_over(self, fixture: Fixture) -> bool:
        return self.start_of(fixture) < self.session_start
