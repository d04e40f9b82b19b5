"""Drills. Each is dealt from a seed and played on the engine, which supplies the answer."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from msgspec import Struct

from games.bots import Level, choose
from games.bots.review import assess
from games.engine import events as ev
from games.engine.calls import Call, Kind
from games.engine.cards import DECK, HAND_SIZE, Cards
from games.engine.chance import random_hands, scripted
from games.engine.hand import Deal, Hand, start
from games.engine.lances import LANCES, Phase, best_seat
from games.engine.match import Rules
from games.engine.play import apply
from games.engine.seats import Score, pair_of, rivals_of, speaking_order
from games.engine.senas import Sena, true_senas
from games.engine.variant import Variant
from games.engine.view import view_of
from games.study.chances import chances_at
from games.study.review import Gap, gap_between

#: The seat of whoever is answering.
PUPIL = 0
TARGET = Rules().target
TOTALS_OFFERED = 6
#: A quiero drill looks for its preferred answer in this many positions, each weighed on this many deals.
POSITIONS, DEALS = 6, 300
AGREEMENT = 0.08


class LanceDrill(Struct, frozen=True):
    hand: Hand
    lance: Phase
    winner: int
    runner_up: int


class CountDrill(Struct, frozen=True):
    hand: Hand
    #: What the pupil's pair takes at the count, and the totals to choose from.
    total: int
    offered: range


class SenaDrill(Struct, frozen=True):
    sena: Sena
    face: int
    #: A hand that allows it.
    cards: Cards


class QuieroDrill(Struct, frozen=True):
    hand: Hand
    in_lance: float
    #: The chance of winning the game after each answer.
    accepting: float
    refusing: float
    gap: Gap

    @property
    def answer(self) -> Kind:
        return Kind.QUIERO if self.accepting > self.refusing else Kind.NO_QUIERO

    @property
    def is_clear(self) -> bool:
        """Accepting an órdago is worth the chance in the lance, so there the two estimates must agree."""
        ordago = self.hand.envite is not None and self.hand.envite.ordago
        return self.gap.is_real and not (ordago and abs(self.accepting - self.in_lance) > AGREEMENT)


def lance_drill(seed: int, reyes: Variant | int) -> LanceDrill:
    """Most are close: the two best hands start alike, so that the finer rules decide."""
    rng = Random(seed)
    lance, must_be_close = rng.choice(LANCES), rng.random() < 0.7
    while True:
        hand = _play(_cut(rng, Variant.of(reyes)), _pass)
        counted = next((one for one in _counted(hand) if one.lance is lance), None)
        if counted is None or counted.settled.how is not ev.How.EN_PASO:
            continue
        held = hand.strengths()
        second = best_seat(lance, held, (seat for seat in speaking_order(hand.mano) if seat != counted.seat))
        close = held[second].key(lance)[0] == held[counted.seat].key(lance)[0]
        if close or not must_be_close:
            return LanceDrill(hand, lance, counted.seat, second)


def count_drill(seed: int, reyes: Variant | int) -> CountDrill:
    rng = Random(seed)

    def modestly(hand: Hand) -> Call:
        seat = hand.to_act[0]
        if Kind.QUIERO in hand.legal(seat):
            return Call(seat, rng.choice([Kind.QUIERO, Kind.NO_QUIERO, Kind.NO_QUIERO]))
        return Call(seat, Kind.ENVIDO, rng.choice([2, 2, 5])) if rng.random() < 0.22 else _pass(hand)

    while True:
        hand = _play(_cut(rng, Variant.of(reyes)), modestly)
        total = sum(one.amount for one in _counted(hand) if one.pair == pair_of(PUPIL))
        if total > 1 and hand.winner is None:
            lowest = max(0, total - rng.randrange(TOTALS_OFFERED))
            return CountDrill(hand, total, range(lowest, lowest + TOTALS_OFFERED))


def sena_drill(seed: int, reyes: Variant | int, faces: int) -> SenaDrill:
    rng = Random(seed)
    sena = rng.choice(list(Sena))
    while sena not in true_senas(Variant.of(reyes).strength(cards := tuple(rng.sample(DECK, HAND_SIZE)))):
        pass
    return SenaDrill(sena, rng.randrange(faces), cards)


def quiero_drill(seed: int, reyes: Variant | int) -> QuieroDrill:
    """Only a position with a clear answer is set. The seed picks which answer to look for first."""
    rng = Random(seed)
    wanted = rng.choice([Kind.QUIERO, Kind.NO_QUIERO])
    weighed = []
    for hand in _bets_to_answer(rng, Variant.of(reyes)):
        weighed.append(drill := _weigh(hand))
        if drill.is_clear and drill.answer is wanted:
            return drill
        if len(weighed) >= POSITIONS and (clear := [one for one in weighed if one.is_clear]):
            return clear[0]
    return max(weighed, key=lambda one: abs(one.gap.size))


def _bets_to_answer(rng: Random, variant: Variant) -> Iterator[Hand]:
    """Hard has bet on a rival's cards, and the pupil is the last who can answer."""

    def attempts() -> Iterator[Hand]:
        while True:
            score = (rng.randrange(15, TARGET - 1), rng.randrange(15, TARGET - 1))
            lance, bettor = rng.choice(LANCES), rng.choice(rivals_of(PUPIL))
            hand = _cut(rng, variant, score)
            while not hand.over and (hand.phase, hand.to_act) != (lance, (bettor,)):
                hand = _apply(hand, _pass(hand))
            if hand.over:
                continue
            bet = choose(view_of(hand, bettor, senas_on=False), Level.HARD, rng)
            hand = _apply(hand, bet)
            if bet.kind is not Kind.PASO and PUPIL in hand.to_act:
                for partner in set(hand.to_act) - {PUPIL}:
                    hand = _apply(hand, Call(partner, Kind.NO_QUIERO))
                yield hand

    return islice(attempts(), 4 * POSITIONS)


def _weigh(hand: Hand) -> QuieroDrill:
    view = view_of(hand, PUPIL, senas_on=False)
    found = assess(view, deals=DEALS)
    options = {option.call.kind: option for option in found.options}
    accept, refuse = options[Kind.QUIERO], options[Kind.NO_QUIERO]
    return QuieroDrill(
        hand, chances_at(view)[hand.phase], accept.chance, refuse.chance, gap_between(accept, refuse)
    )


def _cut(rng: Random, variant: Variant, score: Score = (0, 0)) -> Hand:
    mano, hands = rng.randrange(4), random_hands(rng)
    hand = start(Deal(variant.reyes, TARGET, mano, score, hands, house_rules=variant.house_rules))
    return _apply(hand, Call(hand.mano, Kind.NO_HAY_MUS))


def _play(hand: Hand, speak: Callable[[Hand], Call]) -> Hand:
    while not hand.over:
        hand = _apply(hand, speak(hand))
    return hand


def _apply(hand: Hand, call: Call) -> Hand:
    return apply(hand, call, scripted(()))


def _pass(hand: Hand) -> Call:
    return Call(hand.to_act[0], Kind.PASO)


def _counted(hand: Hand) -> list[ev.Counted]:
    return [event for event in hand.events if isinstance(event, ev.Counted)]
