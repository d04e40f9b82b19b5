"""The one place that filters a hand for a viewer. Pages and computer players get nothing else."""

from msgspec import Struct

from games.engine.calls import Kind
from games.engine.cards import Cards, sort_cards
from games.engine.envites import Envite
from games.engine.events import Declared, Event, Settled
from games.engine.hand import Hand
from games.engine.lances import Phase
from games.engine.seats import Score
from games.engine.senas import Sena, allowed_senas
from games.engine.talk import NO_CANDOUR, Candour, Spoken
from games.engine.tally import NO_TALLIES, BettingHabits
from games.engine.variant import HouseRules, Variant

#: The current señas that a viewer has seen, by sender. The viewer's own entry is what they have sent.
SeenSenas = tuple[tuple[Sena, ...], ...]
NO_SENAS: SeenSenas = ((), (), (), ())


class SeatView(Struct, frozen=True):
    #: None for a watcher.
    seat: int | None
    reyes: int
    target: int
    corrido: bool
    mano: int
    score: Score
    phase: Phase
    to_act: tuple[int, ...]
    legal: tuple[Kind, ...]
    envite: Envite | None
    settled: tuple[Settled, ...]
    events: tuple[Event, ...]
    winner: int | None
    cards: Cards
    #: The viewer's own discards, one entry a round, the round in progress included.
    discarded: tuple[Cards, ...]
    senas_on: bool
    senas: SeenSenas
    allowed_senas: tuple[Sena, ...]
    #: By seat, over the match's earlier hands.
    tallies: tuple[BettingHabits, ...]
    house_rules: HouseRules
    #: All that partners have said aloud in this hand, and how true their answers were in earlier ones.
    talk: tuple[Spoken, ...]
    candour: Candour

    @property
    def variant(self) -> Variant:
        return Variant(self.reyes, self.house_rules)

    def declared(self, lance: Phase) -> tuple[bool, ...] | None:
        """Who holds pares, or juego, by seat; None until it has been declared."""
        for event in reversed(self.events):
            if isinstance(event, Declared) and event.lance is lance:
                return event.holds
        return None


def view_of(
    hand: Hand,
    seat: int | None,
    *,
    senas_on: bool = True,
    senas: SeenSenas = NO_SENAS,
    tallies: tuple[BettingHabits, ...] = NO_TALLIES,
    talk: tuple[Spoken, ...] = (),
    candour: Candour = NO_CANDOUR,
) -> SeatView:
    deal = hand.deal
    return SeatView(
        seat=seat,
        reyes=deal.reyes,
        target=deal.target,
        corrido=deal.corrido,
        mano=hand.mano,
        score=hand.score,
        phase=hand.phase,
        to_act=hand.to_act,
        legal=() if seat is None else hand.legal(seat),
        envite=hand.envite,
        settled=hand.settled,
        events=hand.events,
        winner=hand.winner,
        cards=() if seat is None else sort_cards(hand.cards[seat], deal.reyes),
        discarded=tuple([call.cards for call in hand.calls if call.cards and call.seat == seat]),
        senas_on=senas_on,
        senas=senas,
        allowed_senas=allowed_senas(hand, seat) if senas_on and seat is not None else (),
        tallies=tallies,
        house_rules=deal.house_rules,
        talk=talk,
        candour=candour,
    )
