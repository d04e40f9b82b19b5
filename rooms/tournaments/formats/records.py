"""A drawn tournament as one value. It is stored as it is, so fields are added last, with defaults."""

from enum import StrEnum

from msgspec import Struct

FEWEST_PAIRS = 3
MOST_PAIRS = 128


class Format(StrEnum):
    LEAGUE = "league"
    GROUPS = "groups"
    KNOCKOUT = "knockout"
    LIVES = "lives"


class Plan(Struct, frozen=True, kw_only=True):
    format: Format = Format.LEAGUE
    #: How often every two meet, in a league or a group.
    legs: int = 1
    #: With 0, as many as make groups of about four.
    groups: int = 0
    #: From each group.
    advancing: int = 2
    third_place: bool = False
    lives: int = 2
    #: The matches between tied pairs come straight after wins.
    meetings_second: bool = False
    #: The games that win a match, and so the score of a walkover.
    to_win: int = 3
    to_win_final: int = 3


class Stage(StrEnum):
    #: A league, or a group.
    TABLE = "table"
    BRACKET = "bracket"
    THIRD_PLACE = "third_place"
    LIVES = "lives"


class Ending(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"
    BOTH_ABSENT = "both_absent"
    #: A walkover that follows from a withdrawal, and goes if the pair comes back. 0-0 if both withdrew.
    WITHDRAWAL = "withdrawal"


class Result(Struct, frozen=True, array_like=True):
    games_a: int
    games_b: int
    ending: Ending = Ending.PLAYED


class Fixture(Struct, frozen=True, array_like=True):
    """It exists once its pairs are known. Other pairs in the same place make another fixture."""

    #: Never used twice in a contest.
    id: int
    stage: Stage
    #: From 1, through all the stages.
    round: int
    #: From 0. Among a round's matches it is unique, and gives the table's number.
    position: int
    a: int
    #: None for a bye, which has no result.
    b: int | None
    result: Result | None = None
    #: From 0.
    group: int = 0
    #: Played on the final's terms.
    final: bool = False
    #: Struck out by a withdrawal from a league or group. It keeps any result that it had.
    void: bool = False

    @property
    def is_open(self) -> bool:
        return self.b is not None and self.result is None and not self.void

    @property
    def winner(self) -> int | None:
        if self.b is None:
            return self.a
        if self.result is None or self.result.games_a == self.result.games_b:
            return None
        return self.a if self.result.games_a > self.result.games_b else self.b

    @property
    def losers(self) -> tuple[int, ...]:
        if self.b is None or self.result is None:
            return ()
        winner = self.winner
        return tuple(pair for pair in (self.a, self.b) if pair != winner)

    @property
    def is_entered(self) -> bool:
        """Someone gave it a result, as against one that follows from a withdrawal."""
        return self.result is not None and self.result.ending is not Ending.WITHDRAWAL


class Entry(Struct, frozen=True, array_like=True):
    pair: int
    #: The last tie-break: the lower, the better. No two share one.
    lot: int
    #: From 1, the best. None in a draw with no seeds.
    seed: int | None = None
    group: int = 0
    withdrawn: bool = False
    late: bool = False
    #: It withdrew with under half of its league or group played, so those fixtures are void.
    struck_out: bool = False
    #: It withdrew after its group had finished, so it keeps its place there.
    keeps_place: bool = False


class Contest(Struct, frozen=True, kw_only=True):
    plan: Plan
    #: Every random choice follows from it.
    secret: int
    entries: tuple[Entry, ...]
    #: By round, and then by position, with the byes last.
    fixtures: tuple[Fixture, ...] = ()
    next_id: int = 1
    #: A knockout's first round from top to bottom, two to a match, with None for a bye.
    lines: tuple[int | None, ...] = ()


#: The number of every table that is not a real one.
ONLINE = 0


class Seat(Struct, frozen=True, array_like=True):
    fixture: int
    #: From 1, or `ONLINE`.
    table: int
    #: In seconds since 1970, like every time here.
    since: int


class Seating(Struct, frozen=True, kw_only=True):
    """Who sits where. No real table and no pair is in two of its seats."""

    #: When it was first worked out, which is when the pairs began to wait.
    began: int = 0
    #: The matches in play.
    seats: tuple[Seat, ...] = ()
    #: While nothing is in play, the seats of those that start next, each since its time.
    ahead: tuple[Seat, ...] = ()
    #: The next fixture of each pair that is waiting, first in line first.
    queue: tuple[int, ...] = ()
    #: By pair, when its last match ended.
    free_since: dict[int, int] = {}
    #: The fixtures that were given a result last, the newest first.
    latest: tuple[int, ...] = ()
    #: How many seconds the latest matches held their tables.
    lengths: tuple[int, ...] = ()
    #: The round in play, if it goes round by round.
    round: int = 0

    def seat_of(self, fixture_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.fixture == fixture_id), None)
