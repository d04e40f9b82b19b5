"""Turns seats' views into a `Batch`. This is the only way in which a real table reaches a player."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from games.bots import batch, moves
from games.bots.batch import MUS_STAGE, NOBODY, Batch
from games.bots.clues import NO, UNKNOWN, YES, sena_code
from games.bots.hands import JUEGO, LANCE_NUMBER, PARES, hand_number
from games.bots.variants import variant_number
from games.engine.calls import Kind
from games.engine.events import Called, Declared, Drew, How
from games.engine.lances import Phase
from games.engine.seats import SEATS, pair_of, partner_of, speaking_order
from games.engine.view import SeatView

_MARK = dict(zip(moves.KINDS, moves.MARKS, strict=True))
_BET_WEIGHTS: list[float] = moves.BET_WEIGHTS.tolist()
_LONGEST_GAME = 40


def read(views: Sequence[SeatView], humans: frozenset[int] = frozenset()) -> Batch:
    """A row for each view, with the viewer as the actor."""
    rows = [_row(view, humans) for view in views]
    columns = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    columns["marks"] = columns["marks"].astype(np.float32).reshape(len(rows), 4, 5, 5)
    columns["tallies"] = columns["tallies"].astype(np.float32)
    return Batch(**columns)


def _row(view: SeatView, humans: frozenset[int]) -> dict[str, Any]:
    if view.seat is None:
        raise ValueError("a watcher's view holds no cards to play")
    order, envite = speaking_order(view.mano), view.envite
    actor = order.index(view.seat)
    senas_on = view.senas_on and not (view.corrido and view.phase in (Phase.MUS, Phase.DESCARTE))
    partner = partner_of(view.seat)
    trusted = partner if senas_on and partner not in humans else None
    seen = [sena_code(view.senas[seat], seat == trusted) for seat in order]
    accepted, conceded = [0] * 4, [NOBODY] * 4
    for settled in view.settled:
        if settled.how is How.ACCEPTED:
            accepted[LANCE_NUMBER[settled.lance]] = settled.stake
        elif settled.how is How.REFUSED:
            conceded[LANCE_NUMBER[settled.lance]] = int(settled.pair != pair_of(view.mano))
    return {
        "variant": variant_number(view.variant),
        "senas_on": senas_on,
        "hands": [hand_number(view.cards, view.variant)] * 4,
        "need": [min(view.target - view.score[pair_of(seat)], _LONGEST_GAME) for seat in order[:2]],
        "stage": LANCE_NUMBER.get(view.phase, MUS_STAGE),
        "actor": actor,
        "senas": [seen if position == actor else [UNKNOWN] * 4 for position in SEATS],
        "speakers": [not envite or seat in envite.speakers for seat in order],
        "stake": envite.stake if envite else 0,
        "deje": envite.deje if envite else 0,
        "ordago": bool(envite and envite.ordago),
        "last_word": bool(envite and envite.deje and len(envite.asked) == 1),
        "accepted": accepted,
        "conceded": conceded,
        **_history(view, order),
    }


def _history(view: SeatView, order: tuple[int, ...]) -> dict[str, Any]:
    marks = [[0.0] * 25 for _ in SEATS]
    tallies = [[t.openings, t.bets, t.answers, t.refusals, t.raises, t.ordagos] for t in view.tallies]
    declared = [[UNKNOWN, UNKNOWN] for _ in SEATS]
    drew: tuple[int, ...] = (0, 0, 0, 0)
    mus_rounds = 0
    for event in view.events:
        if isinstance(event, Called):
            if event.kind is not Kind.DESCARTE:
                _note(event, marks[event.seat], tallies[event.seat])
        elif isinstance(event, Drew):
            drew, mus_rounds = event.counts, mus_rounds + 1
            marks = [[0.0] * 25 for _ in SEATS]
        elif isinstance(event, Declared):
            for seat, holds in enumerate(event.holds):
                declared[seat][(PARES, JUEGO).index(LANCE_NUMBER[event.lance])] = YES if holds else NO
    return {
        "mus_rounds": mus_rounds,
        "drew": [drew[seat] for seat in order],
        "declared": [declared[seat] for seat in order],
        "marks": [marks[seat] for seat in order],
        "tallies": [tallies[seat] for seat in order],
    }


def _note(call: Called, marks: list[float], tally: list[int]) -> None:
    stage, mark = LANCE_NUMBER.get(call.phase, MUS_STAGE), _MARK[call.kind]
    marks[5 * stage + mark] += 1
    if stage == MUS_STAGE:
        return
    tally[batch.ANSWERS if call.facing else batch.OPENINGS] += 1
    tally[batch.REFUSALS] += mark == moves.REFUSED
    if mark == moves.BET:
        ordago = call.kind is Kind.ORDAGO
        weight = moves.ORDAGO_WEIGHT if ordago else _BET_WEIGHTS[min(call.amount, _LONGEST_GAME)]
        marks[5 * stage + moves.WEIGHT] += weight
        tally[batch.RAISES if call.facing else batch.BETS_MADE] += 1
        tally[batch.ORDAGOS] += ordago
