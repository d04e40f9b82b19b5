"""Estimates from a seat's view alone. The same arguments give the same answer.

Chances assume that every computer is Hard. See docs/developing/computer-players.md.
"""

import numpy as np
from msgspec import Struct

from games.bots.discards import THROWS, best_discard
from games.bots.from_views import read
from games.bots.guesses import guess_deals
from games.bots.hands import LANCE_NUMBER
from games.bots.hard import trained
from games.bots.lineup import Lineup
from games.bots.moves import to_call
from games.bots.playouts import Choice, manos_chance, play_choices
from games.bots.prudence import firm_moves
from games.bots.simulator import draw, showdown
from games.bots.situation import situation_of
from games.bots.variants import variant_number
from games.engine.calls import Call, Kind
from games.engine.events import How
from games.engine.lances import LANCES, Phase
from games.engine.seats import Score, pair_of
from games.engine.variant import Variant
from games.engine.view import SeatView

DEALS = 500


class Option(Struct, frozen=True):
    call: Call
    #: The chance that the viewer's pair wins the game after this call, and its standard error.
    chance: float
    error: float
    #: How far it falls short of the best option. All are tried on the same deals, so this is surer.
    loss: float
    loss_error: float


class Assessment(Struct, frozen=True):
    #: As from `lance_chances`.
    lances: dict[Phase, float]
    #: The best first.
    options: tuple[Option, ...]
    #: The call that Hard makes most often here. It is one of the options.
    suggestion: Call


def game_chance(score: Score, mano: int, pair: int, *, reyes: Variant | int = 8, target: int = 40) -> float:
    """The chance that `pair` wins the game, before a hand is dealt with that seat as mano."""
    first = pair_of(mano)
    need = np.array([[target - score[first], target - score[1 - first]]])
    chance = float(manos_chance(np.array([variant_number(reyes)]), need)[0])
    return chance if pair == first else 1 - chance


def lance_chances(
    view: SeatView, *, seed: int = 0, humans: frozenset[int] = frozenset()
) -> dict[Phase, float]:
    """The chance that the viewer's pair wins each lance on the cards, at any moment before the count.

    A lance that a refusal or the declarations have decided is 1 or 0, and one that nobody holds is left
    out. JUEGO stands for punto too until nobody declares juego; from then on the key is PUNTO.
    """
    if view.seat is None or view.phase is Phase.COUNT:
        raise ValueError("only a seat's view of a hand in play has chances")
    if view.legal and view.phase is not Phase.DESCARTE:
        by_number = trained().policy.lance_chances(situation_of(read([view], humans)))[0]
    else:
        # The network knows only the moments at which it speaks, so count over likely deals instead.
        guesses = guess_deals(view, DEALS, Lineup(humans=humans), np.random.default_rng(seed))
        # Before the draw, which gives the turn back to the mano.
        own_pair = guesses.batch.actor % 2
        if view.phase is Phase.DESCARTE:
            draw(guesses.batch, guesses.dealer, np.arange(DEALS))
        by_number = showdown(guesses.batch.hands).won_by(own_pair).mean(0)
    unplayed = Phase.JUEGO if view.phase is Phase.PUNTO else Phase.PUNTO
    chances = {lance: float(by_number[LANCE_NUMBER[lance]]) for lance in LANCES if lance is not unplayed}
    for settled in view.settled:
        if settled.how is How.NOBODY:
            del chances[settled.lance]
        elif settled.pair is not None:
            chances[settled.lance] = float(settled.pair == pair_of(view.seat))
    return chances


def assess(
    view: SeatView,
    made: Call | None = None,
    *,
    seed: int = 0,
    humans: frozenset[int] = frozenset(),
    deals: int = DEALS,
) -> Assessment:
    """Weigh the viewer's decision by playing each option out on `deals` likely deals.

    `made` is the call under review: it is always among the options, whatever its size.
    """
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    if made and (made.seat != view.seat or made.kind not in view.legal or set(made.cards) - set(view.cards)):
        raise ValueError(f"{made} is not a call that this viewer can make")
    calls, suggestion = _candidates(view, view.seat, humans)
    if made:
        calls = [call for call in calls if not _same(call, made)] + [made]
        suggestion = made if _same(suggestion, made) else suggestion
    calls.sort(key=str)
    rng = np.random.default_rng(seed)
    guesses = guess_deals(view, deals, Lineup(humans=humans), rng)
    results = play_choices(view, [Choice(call) for call in calls], guesses, rng)
    losses = results[results.mean(1).argmax()] - results
    root = guesses.effective**0.5
    options = [
        Option(
            call,
            float(result.mean()),
            float(result.std() / root),
            float(loss.mean()),
            float(loss.std() / root),
        )
        for call, result, loss in zip(calls, results, losses, strict=True)
    ]
    options.sort(key=lambda option: option.loss)
    return Assessment(lance_chances(view, seed=seed, humans=humans), tuple(options), suggestion)


def _same(one: Call, other: Call) -> bool:
    return (one.kind, one.amount, set(one.cards)) == (other.kind, other.amount, set(other.cards))


def _candidates(view: SeatView, seat: int, humans: frozenset[int]) -> tuple[list[Call], Call]:
    if view.phase is Phase.DESCARTE:
        throws = [tuple(view.cards[index] for index in np.flatnonzero(throw)) for throw in THROWS]
        usual = Call(seat, Kind.DESCARTE, cards=best_discard(view.cards, view.variant))
        return [Call(seat, Kind.DESCARTE, cards=cards) for cards in throws], usual
    seen = situation_of(read([view], humans))
    likeliest = int(trained().policy.chances(seen, firm_moves(seen)).argmax())
    calls = [to_call(move, seat, view.target) for move in np.flatnonzero(seen.legal).tolist()]
    return calls, to_call(likeliest, seat, view.target)
