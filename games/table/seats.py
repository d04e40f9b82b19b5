"""The regions of each seat: who sits there, their cards and marks, and the señas noted beside them."""

from functools import lru_cache

from django.utils.translation import ngettext
from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Card, Cards
from games.engine.lances import Phase
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.engine.variant import Variant
from games.state.table import Chair
from games.table import words
from games.table.cast import name_of
from games.table.region import Region, render
from games.table.scene import Scene
from games.table.sight import Sight
from games.table.talk import PHRASES
from games.table.wording import gettext as _


class Occupant(Region, frozen=True):
    template = "games/_occupant.html"

    chair: Chair
    is_viewer: bool
    away: bool
    #: A timestamp, while the table waits for this absent person.
    stand_in_at: float | None = None

    @property
    def face(self) -> int:
        return self.chair.face

    @property
    def name(self) -> str:
        return _("You") if self.is_viewer else name_of(self.chair)


class Bubble(Struct, frozen=True):
    """What a seat last said. `about` is a call's kind, a declared lance, a phrase or a table's word."""

    about: str
    number: int = 0
    facing: bool = False

    @property
    def is_phrase(self) -> bool:
        return isinstance(self.about, Phrase)

    @property
    def text(self) -> str:
        if isinstance(self.about, Phrase):
            return str(PHRASES[self.about])
        match self.about:
            case "drew":
                return ngettext("%(count)s card", "%(count)s cards", self.number) % {"count": self.number}
            case "deferred":
                return _("Tú dirás")
            case "ready" | Kind.DESCARTE:
                return _("Ready")
            case Phase.PARES:
                return _("Pares sí") if self.number else _("Pares no")
            case Phase.JUEGO:
                return _("Juego sí") if self.number else _("Juego no")
        return words.call_name(Kind(self.about), self.number, facing=self.facing)


class Talk(Region, frozen=True):
    template = "games/_talk.html"

    bubble: Bubble | None
    #: The seat must speak now, or holds the hand that is being paid.
    lit: bool


class Marks(Region, frozen=True):
    """What stays marked at a seat for the whole hand."""

    template = "games/_marks.html"

    mano: bool
    cut: bool
    drew: tuple[int, ...]
    pares: bool | None
    juego: bool | None

    @property
    def draws(self) -> str:
        """The last three."""
        return ("…" if len(self.drew) > 3 else "") + "·".join(map(str, self.drew[-3:]))


class Holding(Region, frozen=True):
    """A seat's four cards; face down when `cards` is empty."""

    template = "games/_holding.html"

    cards: Cards = ()
    reyes: Variant | int = 0
    own: bool = False
    choosing: bool = False
    thrown: Cards = ()
    #: Cards that the guided game does not let the learner throw.
    kept: Cards = ()
    #: Makes each deal a new region, so that it is seen to be dealt.
    hand_number: int = 0

    @property
    def faces(self) -> list[str]:
        """Few hands are alike, but there are only forty cards."""
        return [
            render(
                HeldCard(card, place if self.choosing and card not in self.kept else 0, card in self.thrown)
            ).html
            for place, card in enumerate(self.cards, 1)
        ]

    @property
    def name(self) -> str:
        return (words.hand_name if self.own else words.short_hand_name)(
            Variant.of(self.reyes).strength(self.cards)
        )


class HeldCard(Region, frozen=True):
    template = "games/_held_card.html"

    card: Card
    #: From 1, while it can be chosen for a discard; otherwise 0.
    place: int
    thrown: bool


class Notes(Region, frozen=True):
    template = "games/_notes.html"

    senas: tuple[Sena, ...]

    @property
    def names(self) -> list[str]:
        return [str(words.SENAS[sena]) for sena in self.senas]

    @property
    def named(self) -> list[tuple[Sena, str]]:
        return list(zip(self.senas, self.names, strict=True))


def talk(sight: Sight, scene: Scene, seat: int, *, current: bool) -> Talk:
    if not current:
        return talk_in(scene, seat)
    asked = seat in sight.view.to_act
    if seat in sight.deferred and seat in sight.yet_to_speak:
        bubble = Bubble("deferred")
    elif seat in sight.ready and not sight.over:
        bubble = Bubble("ready")
    elif asked and isinstance(scene.bubbles[seat], ev.Called):
        bubble = None
    else:
        bubble = last_said(scene, seat)
    return Talk(bubble, asked)


def talk_in(scene: Scene, seat: int) -> Talk:
    """While events are being played, and nobody is asked anything."""
    return Talk(last_said(scene, seat), isinstance(scene.last, ev.Counted) and scene.last.seat == seat)


def last_said(scene: Scene, seat: int) -> Bubble | None:
    said = scene.bubbles[seat]
    if isinstance(said, ev.Called):
        return Bubble(said.kind, said.amount, said.facing)
    if isinstance(said, ev.Declared):
        return Bubble(said.lance, said.holds[seat])
    return Bubble("drew", said.counts[seat]) if said else None


def marks(scene: Scene, seat: int) -> Marks:
    declared = {event.lance: event.holds[seat] for event in scene.declared}
    drew = tuple(draw.counts[seat] for draw in scene.draws)
    return Marks(
        scene.mano == seat, scene.cutter == seat, drew, declared.get(Phase.PARES), declared.get(Phase.JUEGO)
    )


def holding(sight: Sight, scene: Scene, seat: int, *, current: bool) -> Holding:
    view = sight.view
    if seat != view.seat:
        if scene.shown:
            return _turned_up(scene.shown[seat], view.variant)
        return Holding(hand_number=sight.hand_number)
    discarding = current and view.phase is Phase.DESCARTE
    thrown = view.discarded[-1] if discarding and not view.legal else ()
    return Holding(view.cards, view.variant, own=True, choosing=discarding and not thrown, thrown=thrown)


# Each of a count's frames asks, for each viewer.
@lru_cache(maxsize=8)
def _turned_up(cards: Cards, variant: Variant) -> Holding:
    return Holding(variant.sorted(cards), variant)
