"""The odds calculator: four cards against three hands dealt at random, with no draw and no betting."""

import numpy as np
from msgspec import Struct

from games.bots.discards import best_discard
from games.bots.hands import CARD_RANKS, PARES, all_hands
from games.bots.variants import variant_number
from games.engine.cards import DECK, HAND_SIZE, Cards
from games.engine.holdings import holdings
from games.engine.lances import Phase
from games.engine.seats import SEATS, partner_of
from games.engine.variant import HouseRule, Variant

DEALS = 20_000
#: JUEGO stands for punto too, which is played when nobody has juego.
LANCES = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO)


class LanceOdds(Struct, frozen=True):
    lance: Phase
    #: These cards beat both rivals; these or the partner's do.
    own: float
    pair: float


class Odds(Struct, frozen=True):
    lances: tuple[LanceOdds, ...]
    discard: Cards


def odds_of(cards: Cards, position: int, reyes: Variant | int) -> Odds:
    """`position` counts from the mano, who is 0."""
    table, variant = all_hands(), variant_number(reyes)
    rank = CARD_RANKS[variant]
    rest = np.array(sorted(rank[card] for card in DECK if card not in cards))
    shuffled = np.random.default_rng(0).permuted(np.tile(rest, (DEALS, 1)), axis=1)
    others = shuffled[:, : 3 * HAND_SIZE].reshape(DEALS, 3, HAND_SIZE)
    hands = np.insert(others, position, [rank[card] for card in cards], axis=1)
    numbers = table.number[variant, *hands.transpose(2, 0, 1)]
    # Whoever is nearer the mano wins a tie; a hand that cannot speak beats nobody.
    power = (table.order[numbers] + 1) * len(SEATS) - np.array(SEATS)[:, None]
    power[:, :, PARES] *= table.holds[numbers, PARES]
    rivals = power[:, 1 - position % 2 :: 2].max(1)
    own, partner = power[:, position] > rivals, power[:, partner_of(position)] > rivals
    chances = zip(LANCES, own.mean(0).tolist(), (own | partner).mean(0).tolist(), strict=True)
    return Odds(tuple(LanceOdds(*row) for row in chances), best_discard(cards, reyes))


def rules_about_cards() -> list[HouseRule]:
    """The house rules that change who wins a lance."""
    plain = holdings(Variant())
    return [rule for rule in HouseRule if holdings(Variant(house_rules=frozenset({rule}))) != plain]
