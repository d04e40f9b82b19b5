"""What a room adds around the table: the stage, requests for seats, and the result."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine.match import Length, Standing
from games.engine.seats import Score, pair_of, speaking_order
from games.state.table import Chair, Person, Table
from games.table.cast import Sides, name_of
from games.table.region import EMPTY, Region, Regions
from games.table.sight import Sight
from rooms.screens.lobby import RulesCard
from rooms.screens.people import Tally
from rooms.services import claims
from rooms.snapshot import Snapshot


class Door(Region, frozen=True):
    template = "rooms/_door.html"


class Stage(Region, frozen=True):
    template = "games/_table.html"

    match_id: int
    seat: int | None
    solo: bool
    senas: bool
    #: Shows a finished hand, not a live one.
    replay: bool = False

    @property
    def places(self) -> list[tuple[str, int]]:
        """The viewer is at the bottom, and the next to speak on their right."""
        return list(zip(("bottom", "right", "top", "left"), speaking_order(self.seat or 0), strict=True))

    @property
    def near(self) -> int:
        return pair_of(self.seat or 0)

    @property
    def far(self) -> int:
        return 1 - self.near


class Question(Region, frozen=True):
    """The stage's attributes on a first load. After that, frames set them."""

    phase: str
    prompt: str


class Request(Struct, frozen=True):
    claimant: Person
    holder: Chair
    at_once: bool

    @property
    def claimant_name(self) -> str:
        return name_of(self.claimant)

    @property
    def holder_name(self) -> str:
        return name_of(self.holder)


class Requests(Region, frozen=True):
    template = "rooms/_requests.html"

    requests: tuple[Request, ...]


class Watching(Region, frozen=True):
    """A watcher's ways to a seat."""

    template = "rooms/_watching.html"

    chairs: tuple[Chair, ...]
    claimable: tuple[int, ...]
    claiming: bool
    inheriting: bool

    @property
    def computers(self) -> list[tuple[int, str]]:
        return [
            (seat, name_of(chair))
            for seat, chair in enumerate(self.chairs)
            if not (chair.person or chair.heir)
        ]

    @property
    def holders(self) -> list[tuple[int, str]]:
        return [(seat, name_of(self.chairs[seat])) for seat in self.claimable if not self.claiming]


class Result(Region, frozen=True):
    template = "rooms/_result.html"

    match_id: int
    hand_number: int
    sides: Sides
    chairs: tuple[Chair, ...]
    standing: Standing
    length: Length
    score: Score
    solo: bool
    tally: Tally
    #: The players who have asked for a rematch.
    keen: tuple[Person, ...]

    @property
    def won(self) -> bool:
        return self.sides.us is not None and self.standing.winner == self.sides.us

    @property
    def headline(self) -> str:
        if self.standing.winner is None:
            return _("The match was abandoned")
        if self.sides.us is None:
            return _("%(pair)s win") % {"pair": self.sides.name(self.standing.winner)}
        return _("You win!") if self.won else _("They win this one")

    @property
    def faces(self) -> list[int]:
        winners = self.chairs[self.standing.winner :: 2] if self.standing.winner is not None else ()
        return [chair.person.face if chair.person else chair.bot for chair in winners]

    @property
    def figures(self) -> list[tuple[str, int]]:
        by_length = {
            Length.GAME: self.score,
            Length.VACA: self.standing.games,
            Length.PARTIDA: self.standing.vacas,
        }
        return [
            (self.sides.name(pair), by_length[self.length][pair])
            for pair in (self.sides.near, 1 - self.sides.near)
        ]

    @property
    def unit(self) -> str:
        return {Length.GAME: _("Piedras"), Length.VACA: _("Games"), Length.PARTIDA: _("Vacas")}[self.length]

    @property
    def keen_names(self) -> str:
        return ", ".join(map(name_of, self.keen))


class LessonResult(Region, frozen=True):
    template = "learn/_lesson_result.html"

    faces: tuple[int, ...]


class EarlierHands(Region, frozen=True):
    template = "learn/_earlier_hands.html"

    match_id: int


def regions(snapshot: Snapshot, table: Table, viewer_id: int) -> Regions:
    seat = table.seat_of(viewer_id)
    menu: Regions = {
        "table-rules": RulesCard(table.setup),
        "earlier-hands": EarlierHands(table.match_id) if table.hand_number > 1 else EMPTY,
    }
    if seat is None:
        claimable = tuple(claims.claimable_seats(snapshot, viewer_id))
        claiming = snapshot.attendees[viewer_id].claim in claimable
        inheriting = any(chair.heir and chair.heir.id == viewer_id for chair in table.chairs)
        return menu | {"watching": Watching(table.chairs, claimable, claiming, inheriting)}
    requests = tuple(
        Request(one.person, table.chairs[one.claim], pair_of(one.claim) == pair_of(seat))
        for player_id, one in snapshot.attendees.items()
        if one.claim is not None
        and one.present
        and one.claim in claims.claimable_seats(snapshot, player_id)
        and claims.may_approve(snapshot, seat, one.claim)
    )
    return menu | {"requests": Requests(requests)}


def result(snapshot: Snapshot, sight: Sight) -> Region:
    if not sight.over:
        return EMPTY
    score, rules = sight.view.score, sight.setup.rules
    # An órdago wins the whole game while the score stands still; the result shows it as won.
    if (winner := sight.view.winner) is not None:
        score = (rules.target, score[1]) if winner == 0 else (score[0], rules.target)
    keen = tuple(one.person for one in snapshot.attendees.values() if one.wants_rematch)
    outcome = Result(
        match_id=sight.match_id,
        hand_number=sight.hand_number,
        sides=sight.cast.sides,
        chairs=sight.chairs,
        standing=sight.standing_after,
        length=rules.length,
        score=score,
        solo=snapshot.solo,
        tally=Tally(snapshot.tally),
        keen=keen,
    )
    return LessonResult(tuple(outcome.faces)) if sight.setup.lesson else outcome
