"""Fixed, simple players to measure against. They are part of the arena's contract: do not improve them."""

from collections.abc import Callable, Sequence
from functools import cache

from games.bots.hands import JUEGO, LANCE_NUMBER, all_hands, hand_number
from games.bots.strategy import Decision
from games.bots.variants import variant_number
from games.engine.calls import Call, Kind
from games.engine.cards import HAND_SIZE, RANK, REY
from games.engine.envites import MINIMUM_BET
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase
from games.engine.variant import Variant
from games.engine.view import SeatView
from games.lab.arena.player import Player


class Yardstick(Player):
    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        return [self._call(question) for question in questions]

    def _call(self, question: Decision) -> Call:
        view, rng = question.view, question.rng
        if view.phase is not Phase.DESCARTE:
            kind = YARDSTICKS[self.name](question)
            return Call(question.seat, kind, MINIMUM_BET if kind is Kind.ENVIDO else 0)
        if self.name == "random":
            return Call(
                question.seat, Kind.DESCARTE, cards=tuple(rng.sample(view.cards, rng.randint(1, HAND_SIZE)))
            )
        reyes = sum(RANK[view.reyes][card] == REY for card in view.cards)
        return Call(question.seat, Kind.DESCARTE, cards=view.cards[min(reyes, 3) :])


def in_top(share: float, view: SeatView) -> bool:
    """Whether less than that share of the hands that may speak in the lance are strictly better."""
    return _share_better(hand_number(view.cards, view.variant), view.phase, view.variant) < share


@cache
def _share_better(hand: int, phase: Phase, variant: Variant) -> float:
    hands, lance = all_hands(), LANCE_NUMBER[phase]
    speaks = ~hands.holds[:, JUEGO] if phase is Phase.PUNTO else hands.holds[:, lance]
    weights = hands.frequency * (speaks & hands.in_variant[variant_number(variant)])
    return float(weights[hands.order[:, lance] > hands.order[hand, lance]].sum() / weights.sum())


def _random(question: Decision) -> Kind:
    return question.rng.choice(question.view.legal)


def _passive(question: Decision) -> Kind:
    return next(kind for kind in (Kind.NO_HAY_MUS, Kind.PASO, Kind.NO_QUIERO) if kind in question.view.legal)


def _always_envido(question: Decision) -> Kind:
    envite = question.view.envite
    if envite is None:
        return Kind.NO_HAY_MUS
    if envite.bettor is None:
        return Kind.ENVIDO
    return Kind.QUIERO if not envite.ordago or in_top(0.1, question.view) else Kind.NO_QUIERO


def _always_ordago(question: Decision) -> Kind:
    return next(kind for kind in (Kind.NO_HAY_MUS, Kind.ORDAGO, Kind.QUIERO) if kind in question.view.legal)


def _honest(question: Decision) -> Kind:
    view, envite = question.view, question.view.envite
    if envite is None:
        held = view.variant.strength(view.cards)
        good = held.points == JUEGO_MINIMUM or held.pares > Pares.PAR or (held.pares and held.has_juego)
        return Kind.NO_HAY_MUS if good else Kind.MUS
    if envite.bettor is None:
        return Kind.ENVIDO if in_top(0.3, view) else Kind.PASO
    if envite.ordago:
        return Kind.QUIERO if in_top(0.03, view) else Kind.NO_QUIERO
    if envite.stake < 6 and in_top(0.07, view):
        return Kind.ENVIDO
    return Kind.QUIERO if in_top(0.3, view) else Kind.NO_QUIERO


YARDSTICKS: dict[str, Callable[[Decision], Kind]] = {
    "random": _random,
    "passive": _passive,
    "always-envido": _always_envido,
    "always-ordago": _always_ordago,
    "honest": _honest,
}
