from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from games.bots import Level
from games.engine.hand import Hand
from games.engine.match import Rules, Standing
from games.engine.seats import SEATS, partner_of
from games.engine.senas import Sena
from games.engine.talk import NO_CANDOUR, Candour, Phrase, Spoken, allowed_phrases
from games.engine.tally import NO_TALLIES, BettingHabits
from games.engine.view import NO_SENAS, SeatView, view_of
from games.state.dealing import Dealer
from games.state.purpose import POLICIES, Policy, Purpose

SPEED_FACTOR = {"calm": 1.5, "normal": 1.0, "fast": 0.5}


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    """What is chosen before a match."""

    rules: Rules = Rules()
    level: Level = Level.NORMAL
    #: Seconds that a person has for each decision; 0 for no limit.
    turn_clock: int = 0
    #: Another way to say `Purpose.LESSON`, and the one that has a column.
    lesson: bool = False
    purpose: Purpose = Purpose.CASUAL
    #: A room's host has chosen the Calm speed for the whole table.
    calm: bool = False

    def __post_init__(self) -> None:
        if self.lesson or self.purpose is Purpose.LESSON:
            force_setattr(self, "lesson", True)
            force_setattr(self, "purpose", Purpose.LESSON)

    @property
    def policy(self) -> Policy:
        return POLICIES[Purpose.LESSON if self.lesson else self.purpose]

    @property
    def solo(self) -> "Setup":
        """Without what is chosen in a room's lobby, for friends."""
        return replace(self, turn_clock=0, calm=False)


class Person(Struct, frozen=True):
    id: int
    name: str
    face: int
    speed: str = "normal"
    #: 2, 3, … where others present have the same name. Never stored: see `namesakes`.
    namesake: int = 0


class Source(StrEnum):
    PLAYER = "player"
    BOT = "bot"
    STAND_IN = "stand_in"
    CLOCK = "clock"


class Chair(Struct, frozen=True):
    #: The character who plays this seat when no person holds it.
    bot: int
    person: Person | None = None
    stand_in: bool = False
    #: Takes the seat at the next deal.
    heir: Person | None = None
    #: Kept for a person who was away when the match began, and has not come since. It is not their match yet.
    reserved: bool = False
    #: What the computer goes by while a person has its own. Never stored: see `computers`.
    borrowed_name: str = ""
    borrowed_face: int | None = None

    @property
    def face(self) -> int:
        if self.person:
            return self.person.face
        return self.bot if self.borrowed_face is None else self.borrowed_face

    @property
    def played_by_person(self) -> bool:
        return self.person is not None and not self.stand_in

    @property
    def played_by(self) -> Source:
        if self.person is None or self.reserved:
            return Source.BOT
        return Source.STAND_IN if self.stand_in else Source.PLAYER


class Author(Struct, frozen=True, omit_defaults=True):
    """Who made a call. A stand-in and the clock play at `level`, on behalf of `player`."""

    source: Source
    player: int | None = None
    level: Level | None = None


class Exit(StrEnum):
    LEFT = "left"
    REMOVED = "removed"
    RECLAIMED = "reclaimed"
    #: The operator closed the room.
    CALLED_OFF = "called_off"


class Departure(Struct, frozen=True):
    player: int
    seat: int
    hand: int
    why: Exit
    at: datetime


class Happening(StrEnum):
    LEFT = "left"
    REMOVED = "removed"
    STOOD_UP = "stood_up"
    STAND_IN = "stand_in"
    #: A stand-in keeps the seat until the next deal, when it passes to the player's new browser.
    KEPT_FOR_HEIR = "kept_for_heir"
    CAME_BACK = "came_back"
    SAT_DOWN = "sat_down"
    CHANGED_BROWSER = "changed_browser"
    CLAIM_REFUSED = "claim_refused"
    OUT_OF_TIME = "out_of_time"


class Notice(Struct, frozen=True):
    """Something that happened to a seat, rather than to the cards. It is public."""

    what: Happening
    seat: int
    player: int
    after_call: int


class Watch(Struct, frozen=True):
    """A deliberate look at a rival. `since` is a timestamp, like all times in `gaze`."""

    target: int
    since: float


class SentSena(Struct, frozen=True):
    seat: int
    sena: Sena
    mus_round: int
    after_call: int
    seen_by: tuple[int, ...]
    at: datetime
    #: The seats that no person was playing at that moment. Older señas do not say.
    computers: tuple[int, ...] | None = None

    def known_to(self, seat: int | None) -> bool:
        """The rule of secrecy: a seña is known to its sender and to those who saw it, and to nobody else."""
        return seat == self.seat or seat in self.seen_by


def senas_in_view(senas: Iterable[SentSena], hand: Hand, seat: int | None) -> tuple[tuple[Sena, ...], ...]:
    """By sender, what the seat knows to have been signalled about the cards held at this point of a hand."""
    current = [
        sent
        for sent in senas
        if sent.known_to(seat) and sent.mus_round == hand.mus_rounds and sent.after_call <= len(hand.calls)
    ]
    return tuple(tuple(dict.fromkeys([sent.sena for sent in current if sent.seat == one])) for one in SEATS)


class Table(Struct, frozen=True, kw_only=True):
    match_id: int
    #: Moves with every change but a seña, which those who missed it must not notice.
    version: int = 0
    setup: Setup
    chairs: tuple[Chair, ...]
    departures: tuple[Departure, ...] = ()
    gaze_seed: str
    #: None for the usual one of the match's purpose. It may hold a secret, so it is no part of `setup`.
    dealer: Dealer | None = None

    hand_number: int
    hand: Hand
    #: The id of the person in each seat when this hand was dealt.
    dealt_to: tuple[int | None, ...]
    authors: tuple[Author, ...] = ()
    senas: tuple[SentSena, ...] = ()
    notices: tuple[Notice, ...] = ()
    previous: Hand | None = None
    #: `standing` and `tallies` are as they were at this hand's deal.
    standing: Standing = Standing()
    tallies: tuple[BettingHabits, ...] = NO_TALLIES

    #: When pages will have played the events so far, and the question opens.
    opens_at: datetime
    #: When computers may start to signal about the cards that they hold now.
    senas_at: datetime
    spoke_at: datetime
    #: When a seated person last came to a table that everyone had left.
    woke_at: datetime

    ready: frozenset[int] = frozenset()
    #: The seats that have said "Tú dirás" to the current bet.
    deferred: frozenset[int] = frozenset()
    watches: tuple[Watch | None, ...] = (None, None, None, None)
    #: The last count has been shown, or the match was abandoned.
    closed: bool = False
    #: What partners have said aloud in this hand, and how true their answers were before its deal.
    talk: tuple[Spoken, ...] = ()
    candour: Candour = NO_CANDOUR

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def policy(self) -> Policy:
        return self.setup.policy

    @property
    def prompt(self) -> str:
        """Names the question on the table, uniquely across matches."""
        return f"{self.match_id}.{self.hand_number}.{self.hand.question}"

    @property
    def winner(self) -> int | None:
        return self.standing.after(self.hand, self.rules).winner

    @property
    def hand_is_over(self) -> bool:
        return self.hand.over

    @property
    def ended(self) -> bool:
        return self.closed or self.winner is not None

    @property
    def people(self) -> dict[int, Person]:
        return {seat: chair.person for seat, chair in enumerate(self.chairs) if chair.person}

    @property
    def speed_factor(self) -> float:
        """A lone player sets the speed; friends share the normal one, unless their host chose Calm."""
        if self.setup.calm:
            return SPEED_FACTOR["calm"]
        people = list(self.people.values())
        return SPEED_FACTOR[people[0].speed] if len(people) == 1 else 1.0

    def seat_of(self, player_id: int) -> int | None:
        return next((seat for seat, person in self.people.items() if person.id == player_id), None)

    def may_defer(self, seat: int) -> bool:
        """Whether the seat can hand the answer to its partner, who has not just done the same."""
        both = {seat, partner_of(seat)}
        asked = self.hand.envite is not None and both <= set(self.hand.to_act)
        return asked and not both & self.deferred and not self.policy.guided

    def awaits_partner(self, seat: int) -> bool:
        """At a duplicate table "Tú dirás" is binding, or the quicker of the two would speak first."""
        return seat in self.deferred and self.policy.duplicate and partner_of(seat) in self.hand.to_act

    def phrases_for(self, seat: int) -> tuple[Phrase, ...]:
        silent = self.closed or self.policy.guided or self.awaits_partner(seat)
        return () if silent else allowed_phrases(self.hand, self.talk, seat)

    def senas_seen_by(self, seat: int | None) -> list[SentSena]:
        """Each sending, in this hand, that the seat made or saw."""
        return [sent for sent in self.senas if sent.known_to(seat)]

    def view(self, seat: int | None) -> SeatView:
        seen = senas_in_view(self.senas, self.hand, seat) if self.senas else NO_SENAS
        view = view_of(
            self.hand,
            seat,
            senas_on=self.rules.senas,
            senas=seen,
            tallies=self.tallies,
            talk=self.talk,
            candour=self.candour,
        )
        if seat is not None and self.awaits_partner(seat):
            return replace(view, to_act=(partner_of(seat),), legal=(), allowed_senas=())
        return view
