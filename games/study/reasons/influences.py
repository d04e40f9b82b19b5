"""How far each thing that a player knows moves the pair's chance in a lance.

It counts hands, taking in one thing at a time: the cards, the declarations, the mano, and each seña.
That is rougher than the coach's estimate, and serves only to rank them.
"""

from collections import Counter
from collections.abc import Mapping
from math import prod

from msgspec import Struct

from games.engine.holdings import copies, holdings
from games.engine.lances import Phase, Strength
from games.engine.seats import SEATS, pair_of, speaking_order
from games.engine.senas import Sena, true_senas
from games.study.reasons.seen import Seen

#: The hands that a seat may hold, each with its number of ways to be dealt.
Range = Mapping[Strength, int]


class Influences(Struct, frozen=True):
    """Each is a change in the chance. From a half, they add up to `counted`."""

    cards: float
    declarations: float
    mano: float
    senas: dict[tuple[int, Sena], float]
    counted: float
    #: Of the hands that may speak in the lance, the shares that beat the player's and that tie with it.
    better: float
    equal: float


def influences_on(seen: Seen, speakers: tuple[int, ...]) -> Influences:
    view, lance = seen.view, seen.view.phase
    possible, order = _possible(seen), speaking_order(view.mano)
    ranges: dict[int, Range] = dict.fromkeys(SEATS, possible) | {seen.seat: {seen.held: 1}}

    def chance(*orders: tuple[int, ...]) -> float:
        return sum(_chance(ranges, lance, one, pair_of(seen.seat)) for one in orders) / len(orders)

    by_cards = chance(order, order[::-1])
    ranges = {seat: ranges[seat] for seat in speakers}
    by_declarations = chance(order, order[::-1])
    counted = by_mano = chance(order)
    senas = {}
    for seat in (one for one in speakers if one != seen.seat):
        for sena in view.senas[seat]:
            fitting = {held: ways for held, ways in ranges[seat].items() if sena in true_senas(held)}
            ranges[seat] = fitting or ranges[seat]
            before, counted = counted, chance(order)
            senas[seat, sena] = counted - before
    own, total = seen.held.key(lance), sum(possible.values())
    return Influences(
        cards=by_cards - 1 / 2,
        declarations=by_declarations - by_cards,
        mano=by_mano - by_declarations,
        senas=senas,
        counted=counted,
        better=sum(ways for held, ways in possible.items() if held.key(lance) > own) / total,
        equal=sum(ways for held, ways in possible.items() if held.key(lance) == own) / total,
    )


def _possible(seen: Seen) -> Range:
    """The hands with which another seat could be speaking in this lance."""
    view, lance = seen.view, seen.view.phase
    left = copies(view.variant, view.cards)
    return {
        held: ways
        for held, ways in holdings(view.variant).items()
        if held.holds(lance)
        and not (lance is Phase.PUNTO and held.has_juego)
        and all(held.ranks.count(rank) <= left[rank] for rank in held.ranks)
    }


def _chance(ranges: Mapping[int, Range], lance: Phase, order: tuple[int, ...], pair: int) -> float:
    """That the pair has the best hand, if the seats were dealt independently. Ties go by `order`."""
    shares: Counter[tuple[tuple[int, ...], int]] = Counter()
    for seat, hands in ranges.items():
        for held, ways in hands.items():
            shares[held.key(lance), -order.index(seat)] += ways
    totals = {seat: sum(hands.values()) for seat, hands in ranges.items()}
    weaker, wins = dict.fromkeys(ranges, 0), 0
    for (_, place), ways in sorted(shares.items()):
        seat = order[-place]
        if pair_of(seat) == pair:
            wins += ways * prod(count for other, count in weaker.items() if other != seat)
        weaker[seat] += ways
    return wins / prod(totals.values())
