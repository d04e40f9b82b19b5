"""Play with calls drawn uniformly from the legal ones, for the benchmark and the property tests."""

from collections.abc import Iterator
from random import Random

from games.engine.calls import Call, Kind
from games.engine.envites import MINIMUM_BET
from games.engine.hand import Hand
from games.engine.match import Rules, Standing, first_hand, next_hand
from games.engine.play import apply


def random_call(hand: Hand, rng: Random) -> Call:
    seat = rng.choice(hand.to_act)
    kind = rng.choice(hand.legal(seat))
    if kind is Kind.ENVIDO:
        return Call(seat, kind, rng.randint(MINIMUM_BET, hand.deal.target))
    if kind is Kind.DESCARTE:
        return Call(seat, kind, cards=tuple(rng.sample(hand.cards[seat], rng.randint(1, 4))))
    return Call(seat, kind)


def random_match(rules: Rules, rng: Random) -> Iterator[Hand]:
    """Each finished hand of one match."""
    hand, standing = first_hand(rules, rng), Standing()
    while standing.winner is None:
        while not hand.over:
            hand = apply(hand, random_call(hand, rng), rng.choice)
        yield hand
        hand, standing = next_hand(hand, rng), standing.after(hand, rules)
