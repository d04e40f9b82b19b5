"""The whole state of one hand, hidden cards included. Players get a `SeatView` instead."""

from msgspec import Struct

from games.engine.calls import Call, Kind
from games.engine.cards import DECK, Cards
from games.engine.envites import Envite
from games.engine.events import Dealt, Event, Settled
from games.engine.lances import Phase, Strength
from games.engine.seats import Score
from games.engine.variant import NO_HOUSE_RULES, HouseRules, Variant

NO_CARDS: tuple[Cards, ...] = ((), (), (), ())


class Deal(Struct, frozen=True):
    """All that is fixed before the first call."""

    reyes: int
    target: int
    mano: int
    score: Score
    hands: tuple[Cards, ...]
    corrido: bool = False
    house_rules: HouseRules = NO_HOUSE_RULES

    @property
    def variant(self) -> Variant:
        return Variant(self.reyes, self.house_rules)


class Hand(Struct, frozen=True):
    deal: Deal
    mano: int
    score: Score
    cards: tuple[Cards, ...]
    stock: Cards
    #: The seats that may speak now, in the order in which a table would ask them.
    to_act: tuple[int, ...]
    events: tuple[Event, ...]
    phase: Phase = Phase.MUS
    #: Counts the questions put to the table. Four discards share one, as do two answers to a bet.
    question: int = 0
    #: Discards chosen in this round. They stay in `cards` until all four have chosen.
    chosen: tuple[Cards, ...] = NO_CARDS
    discards: Cards = ()
    mus_rounds: int = 0
    envite: Envite | None = None
    settled: tuple[Settled, ...] = ()
    #: The pair that won the game, if this hand ended it.
    winner: int | None = None
    calls: tuple[Call, ...] = ()
    draws: Cards = ()

    @property
    def over(self) -> bool:
        return self.phase is Phase.COUNT

    def strengths(self) -> list[Strength]:
        return list(map(self.deal.variant.strength, self.cards))

    def legal(self, seat: int) -> tuple[Kind, ...]:
        if seat not in self.to_act:
            return ()
        if self.envite:
            return self.envite.legal(self.deal.target)
        return (Kind.MUS, Kind.NO_HAY_MUS) if self.phase is Phase.MUS else (Kind.DESCARTE,)


def start(deal: Deal) -> Hand:
    dealt = {card for cards in deal.hands for card in cards}
    return Hand(
        deal=deal,
        mano=deal.mano,
        score=deal.score,
        cards=deal.hands,
        stock=tuple([card for card in DECK if card not in dealt]),
        to_act=(deal.mano,),
        events=(Dealt(deal.mano, deal.score),),
    )
