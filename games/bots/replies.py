"""The true answer to a partner's question, and the record of how true each seat's answers have been."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from games.bots.arrays import Floats, Ints
from games.bots.discards import hand_values
from games.bots.hands import JUEGO, LANCE_NUMBER, all_hands, hand_number
from games.bots.variants import variant_number
from games.engine.cards import Cards
from games.engine.hand import Hand
from games.engine.lances import Phase
from games.engine.talk import ANSWERS, GRADE, Candour, Phrase, Spoken, question_in
from games.engine.variant import Variant

#: Cards are good, or fair, while less than this share of the hands that may speak in the lance is better.
_SHARES_BETTER = (0.15, 0.45)
#: In the mus: the hand values, in piedras, down to which cards are good, or fair.
_VALUES = (10.5, 8.8)


@cache
def grades(phase: Phase, variant: Variant) -> Ints:
    """By hand: how good it is in the mus, or in a lance."""
    if phase is Phase.MUS:
        return np.digitize(hand_values(), _VALUES)
    hands, lance = all_hands(), LANCE_NUMBER[phase]
    speaks = ~hands.holds[:, JUEGO] if phase is Phase.PUNTO else hands.holds[:, lance]
    order = hands.order[:, lance]
    mass = np.bincount(order, hands.frequency * (speaks & hands.in_variant[variant_number(variant)]))
    better: Floats = 1 - mass.cumsum()[order] / mass.sum()
    return np.digitize(better, _SHARES_BETTER)


def grade_of(cards: Cards, phase: Phase, variant: Variant) -> int:
    return int(grades(phase, variant)[hand_number(cards, variant)])


def true_answer(cards: Cards, phase: Phase, variant: Variant) -> Phrase:
    """It tells of the speaker's own cards alone, so it gives away no seña that they have seen."""
    return ANSWERS[question_in(phase)][grade_of(cards, phase, variant)]


def candour_after(candour: Candour, hand: Hand, talk: Sequence[Spoken]) -> Candour:
    """For a finished hand. Only answers about the cards that were shown can be checked."""
    checked = [said for said in talk if said.phrase in GRADE and said.mus_round == hand.mus_rounds]
    if not checked:
        return candour
    counts = [[list(claims) for claims in seat] for seat in candour]
    for said in checked:
        held = grade_of(hand.cards[said.seat], said.phase, hand.deal.variant)
        counts[said.seat][held][GRADE[said.phrase]] += 1
    return tuple(tuple(map(tuple, seat)) for seat in counts)
