"""How the match ended, and what comes next."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine.events import won_by_ordago
from games.engine.match import Length, Standing
from games.engine.seats import Score
from games.state.forfeits import forfeit_at
from games.state.table import Chair, Person
from games.table.cast import Sides, name_of
from games.table.region import EMPTY, Region
from games.table.sight import Sight
from rooms.screens import booked, offers, turns
from rooms.screens.notices import forfeit_words
from rooms.screens.people import Tally, partnership_name
from rooms.screens.sponsorship import Sponsorship, sponsorship
from rooms.services import matches, queue, short_handed
from rooms.state.room_view import RoomView


class Sequel(Struct, frozen=True):
    """The next match, as it stands for the viewer."""

    seated: bool = True
    may_change_partners: bool = True
    #: Who will play, by seat, if that is not who just did.
    people: tuple[Person | None, ...] = ()
    #: Once the viewer has asked for the rematch, those who have not.
    awaited: tuple[Person, ...] = ()
    #: A timestamp, if all of those are away.
    starts_at: float | None = None
    ways_in: offers.Watching | None = None
    queue: turns.Queue | None = None
    #: The viewer is the host, and somebody is waiting for a seat.
    chooses: bool = False
    sponsorship: Sponsorship | None = None
    #: The host's name, for the others, while somebody is waiting for a seat.
    chooser: str = ""
    #: In a booked room, which has no next match.
    onward: booked.Onward | None = None

    @property
    def pairs(self) -> list[str]:
        return [partnership_name(tuple(filter(None, self.people[pair::2]))) for pair in (0, 1)]

    @property
    def awaited_names(self) -> str:
        return ", ".join(map(name_of, self.awaited))


class Forfeited(Struct, frozen=True):
    """The result of a match that was lost by leaving it, which stands in place of the cards'."""

    leaver: Person
    winners: tuple[Person, ...]
    #: None for a viewer who was not playing at that moment.
    won: bool | None


class MatchEnding(Region, frozen=True):
    template = "rooms/_result.html"

    match_id: int
    sides: Sides
    chairs: tuple[Chair, ...]
    standing: Standing
    length: Length
    score: Score
    solo: bool
    tally: Tally
    #: The players who have asked for a rematch.
    keen: tuple[Person, ...]
    by_ordago: bool
    sequel: Sequel
    #: It has no sequel, and a page of its own that tells how it went.
    duplicate: bool
    forfeit: Forfeited | None

    @property
    def won(self) -> bool:
        if self.forfeit:
            return bool(self.forfeit.won)
        return self.sides.us is not None and self.standing.winner == self.sides.us

    @property
    def headline(self) -> str:
        if self.forfeit:
            if self.forfeit.won is None:
                return _("%(pair)s win") % {"pair": partnership_name(self.forfeit.winners)}
        elif self.standing.winner is None:
            return _("The match was abandoned")
        elif self.sides.us is None:
            return _("%(pair)s win") % {"pair": self.sides.name(self.standing.winner)}
        return _("You win!") if self.won else _("They win this one")

    @property
    def faces(self) -> list[int]:
        if self.forfeit:
            return [person.face for person in self.forfeit.winners]
        winners = self.chairs[self.standing.winner :: 2] if self.standing.winner is not None else ()
        return [chair.face for chair in winners]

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
    def how(self) -> str:
        if self.forfeit:
            return forfeit_words(self.forfeit.leaver)
        if not self.by_ordago:
            return ""
        return _("Decided by órdago") if self.length is Length.GAME else _("Last game decided by órdago")

    @property
    def keen_names(self) -> str:
        return ", ".join(map(name_of, self.keen))


class LessonResult(Region, frozen=True):
    template = "rooms/_lesson_result.html"

    faces: tuple[int, ...]


def result(snapshot: RoomView, sight: Sight, viewer_id: int | None = None) -> Region:
    if not sight.over:
        return EMPTY
    outcome = MatchEnding(
        match_id=sight.match_id,
        sides=sight.cast.sides,
        chairs=sight.chairs,
        standing=sight.standing_after,
        length=sight.setup.rules.length,
        score=sight.view.score,
        solo=snapshot.solo,
        tally=Tally(snapshot.tally),
        keen=tuple(one.person for one in snapshot.attendees.values() if one.wants_rematch),
        by_ordago=won_by_ordago(sight.view.events),
        sequel=Sequel() if viewer_id is None else _sequel(snapshot, sight, viewer_id),
        duplicate=sight.setup.policy.duplicate,
        forfeit=_forfeited(snapshot, viewer_id),
    )
    return LessonResult(tuple(outcome.faces)) if sight.setup.policy.guided else outcome


def _forfeited(snapshot: RoomView, viewer_id: int | None) -> Forfeited | None:
    if not (snapshot.table and (forfeit := forfeit_at(snapshot.table))):
        return None
    players = tuple(map(snapshot.person, forfeit.players))
    viewer, winners = viewer_id and snapshot.person(viewer_id), players[forfeit.winner :: 2]
    return Forfeited(
        players[forfeit.departure.seat], winners, viewer in winners if viewer in players else None
    )


def _sequel(snapshot: RoomView, sight: Sight, viewer_id: int) -> Sequel:
    if snapshot.booked:
        return Sequel(seated=False, may_change_partners=False, onward=booked.onward(snapshot))
    me = snapshot.attendees[viewer_id]
    people = tuple(one.person if one else None for one in short_handed.next_seats(snapshot))
    same = [one and one.id for one in people] == [chair.person and chair.person.id for chair in sight.chairs]
    starts_at = matches.rematch_time(snapshot) if me.wants_rematch else None
    host = snapshot.attendees.get(snapshot.host_id or 0) if queue.waiting(snapshot) else None
    return Sequel(
        seated=me.seat is not None,
        may_change_partners=not snapshot.solo and matches.may_change_partners(snapshot, viewer_id),
        people=() if same else people,
        awaited=tuple(one.person for one in matches.undecided(snapshot)) if me.wants_rematch else (),
        starts_at=round(starts_at.timestamp(), 1) if starts_at else None,
        ways_in=offers.watching(snapshot, viewer_id),
        queue=None if snapshot.solo else turns.queue_for(snapshot, viewer_id, "result"),
        chooses=host is me,
        sponsorship=sponsorship(snapshot, viewer_id),
        chooser=name_of(host.person) if host and host is not me else "",
    )
