"""Positions written as text, and whole hands of odd play, for the computer players' tests."""

from collections import Counter
from random import Random

from games.bots import Partner, choose
from games.bots.variants import VARIANTS
from games.engine.calls import Call, Kind, parse_call
from games.engine.cards import DECK, parse_cards
from games.engine.chance import random_hands
from games.engine.hand import Deal, start
from games.engine.match import TARGETS
from games.engine.play import apply
from games.engine.senas import allowed_senas
from games.engine.view import view_of
from games.lab.arena.game import exchange_senas

CUT = "0 no_hay_mus"
PASOS = "0 paso, 1 paso, 2 paso, 3 paso"


def scene(hands, calls="", score=(0, 0), reyes=8, house_rules=()):
    """A hand with seat 0 as mano. `hands` has the cards of the seats that matter."""
    given = {seat: parse_cards(cards) for seat, cards in hands.items()}
    rng = Random(0)
    rest = [
        card for card in rng.sample(DECK, len(DECK)) if not any(card in cards for cards in given.values())
    ]
    dealt = tuple(given.get(seat) or tuple(rest[4 * seat : 4 * seat + 4]) for seat in range(4))
    hand = start(Deal(reyes, 40, 0, score, dealt, house_rules=frozenset(house_rules)))
    for text in filter(None, calls.split(",")):
        hand = apply(hand, parse_call(text), rng.choice)
    return hand


def view_with_senas(hand, seat, **options):
    """The seat has seen its partner's señas, and none of its rivals'."""
    senas = tuple(allowed_senas(hand, sender) if sender % 2 == seat % 2 else () for sender in range(4))
    return view_of(hand, seat, senas=senas, **options)


def kinds(view, level, partner=Partner.COMPUTER, tries=20):
    return Counter(choose(view, level, Random(seed), partner).kind for seed in range(tries))


def odd_play(seed, hands):
    """Yields (hand, view) at every turn of hands played at random: any score, rules, order and bet."""
    rng = Random(seed)
    for _ in range(hands):
        target, senas_on = rng.choice(TARGETS), rng.random() < 0.7
        score = (rng.randrange(target), rng.randrange(target))
        variant, mano, corrido = rng.choice(VARIANTS), rng.randrange(4), rng.random() < 0.3
        hand = start(
            Deal(variant.reyes, target, mano, score, random_hands(rng), corrido, variant.house_rules)
        )
        while not hand.over:
            seat = rng.choice(hand.to_act)
            senas = exchange_senas(hand, rng)[seat] if senas_on and rng.random() < 0.8 else ((),) * 4
            view = view_of(hand, seat, senas_on=senas_on, senas=senas)
            yield hand, view
            weights = [{Kind.MUS: 7, Kind.ORDAGO: 0.15}.get(kind, 1) for kind in view.legal]
            [kind] = rng.choices(view.legal, weights)
            amount = rng.choice((2, 3, rng.randint(2, target))) if kind is Kind.ENVIDO else 0
            cards = tuple(rng.sample(view.cards, rng.randint(1, 4))) if kind is Kind.DESCARTE else ()
            hand = apply(hand, Call(seat, kind, amount, cards), rng.choice)
