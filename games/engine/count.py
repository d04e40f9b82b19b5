"""The three ways a hand ends: the count, an accepted órdago, and a deje that wins the game."""

from collections.abc import Sequence

from msgspec.structs import replace

from games.engine.events import Counted, Event, GameWon, How, Settled, Shown
from games.engine.hand import Hand
from games.engine.lances import Phase, Strength, best_seat
from games.engine.seats import Score, add_to, pair_of, partner_of, speaking_order


def pay(score: Score, pair: int, amount: int, target: int) -> Score:
    return add_to(score, pair, min(amount, target - score[pair]))


def count(hand: Hand) -> Hand:
    strengths, score = hand.strengths(), hand.score
    events: list[Event] = []
    for settled in hand.settled:
        if settled.how is How.NOBODY:
            continue
        seat = winning_seat(settled, strengths, hand.mano)
        pair, amount = pair_of(seat), _amount(settled, strengths[seat], strengths[partner_of(seat)])
        score = pay(score, pair, amount, hand.deal.target)
        events.append(Counted(settled, pair, seat, amount, score))
        if score[pair] == hand.deal.target:
            return _show(hand, [*events, GameWon(pair)], score, pair)
    return _show(hand, events, score, None)


def showdown(hand: Hand, settled: Settled) -> Hand:
    seat = winning_seat(settled, hand.strengths(), hand.mano)
    pair = pair_of(seat)
    events: list[Event] = [Counted(settled, pair, seat, 0, hand.score), GameWon(pair, by_ordago=True)]
    return _show(hand, events, hand.score, pair)


def won_by_deje(hand: Hand, pair: int) -> Hand:
    return _show(hand, [GameWon(pair)], hand.score, pair)


def winning_seat(settled: Settled, strengths: Sequence[Strength], mano: int) -> int:
    contenders = [seat for seat in speaking_order(mano) if settled.pair in (None, pair_of(seat))]
    return best_seat(settled.lance, strengths, contenders)


def _amount(settled: Settled, winner: Strength, partner: Strength) -> int:
    stake = settled.stake if settled.how is How.ACCEPTED else 0
    if settled.lance in (Phase.GRANDE, Phase.CHICA):
        return 1 if settled.how is How.EN_PASO else stake
    if settled.lance is Phase.PUNTO:
        return stake + 1
    return stake + winner.worth(settled.lance) + partner.worth(settled.lance)


def _show(hand: Hand, events: list[Event], score: Score, winner: int | None) -> Hand:
    return replace(
        hand,
        phase=Phase.COUNT,
        to_act=(),
        envite=None,
        score=score,
        winner=winner,
        events=(*hand.events, Shown(hand.cards), *events),
    )
