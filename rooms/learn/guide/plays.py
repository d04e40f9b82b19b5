"""The hands that the guide plays out. Only cards and calls are written here: the engine does the rest."""

from functools import cache

from games.engine import events as ev
from games.engine.hand import Hand
from games.engine.lances import Phase
from games.engine.match import Rules
from games.engine.record import replay

RULES = Rules()
#: The reader sits in seat 0 and is mano.
READER = 0

_DEALT = ("12o 12c 6e 4b", "1o 1c 5e 11b", "11o 11c 7b 4c", "12e 10o 6c 5b")
_DRAWS = "10e 1b 1e 6o 7c 5o"
_ALL_PASS = "0 paso; 1 paso; 2 paso; 3 paso"
#: The calls of the opening example, a line for each step of its story.
STORY = {
    Phase.MUS: "0 mus; 1 mus; 2 mus; 3 mus; "
    "0 descarte 6e 4b; 1 descarte 11b; 2 descarte 4c; 3 descarte 6c 5b; 0 no_hay_mus",
    Phase.GRANDE: "0 envido 2; 1 no_quiero; 3 no_quiero",
    Phase.CHICA: _ALL_PASS,
    Phase.PARES: "0 envido 2; 1 quiero",
    Phase.JUEGO: "0 envido 2; 3 envido 2; 0 quiero",
}
BETS = {
    "raised": "0 envido 2; 1 envido 5; 0 quiero",
    "raise_refused": "0 envido 2; 1 envido 5; 2 no_quiero; 0 no_quiero",
    "ordago_refused": "0 paso; 1 ordago; 2 no_quiero; 0 no_quiero",
    "ordago_accepted": "0 envido 2; 1 ordago; 0 quiero",
}

#: Nobody has pares or juego, and seat 1 has the best Grande.
_POOR_DEAL = ("7o 6o 5o 4o", "12c 11c 5c 4c", "7e 6e 5e 1e", "7b 6b 4b 1b")
_CLOSE_FINISH = ("12o 12c 5o 4o", "11o 11c 11e 1o", "7o 6o 5c 4c", "10o 10c 7c 7e")


@cache
def story() -> Hand:
    return _play(_DEALT, "; ".join(STORY.values()), draws=_DRAWS)


@cache
def betting(calls: str) -> Hand:
    """A hand in which Grande goes this way."""
    return _play(_POOR_DEAL, f"0 no_hay_mus; {calls}")


@cache
def close_finish() -> Hand:
    calls = f"0 no_hay_mus; {_ALL_PASS}; {_ALL_PASS}; 0 paso; 1 paso; 3 paso"
    return _play(_CLOSE_FINISH, calls, score=(RULES.target - 1, RULES.target - 3))


@cache
def bluff_threshold() -> float:
    """How often rivals must refuse an envido at Grande for hopeless cards to gain by it."""
    passed = _grande_gain(_ALL_PASS)
    called = _grande_gain("0 envido 2; 1 quiero")
    refused = _grande_gain("0 envido 2; 1 no_quiero; 3 no_quiero")
    return (passed - called) / (refused - called)


@cache
def quiero_threshold() -> float:
    """How often cards must win Grande for accepting an envido to beat paying the deje."""
    refused = _grande_gain("0 paso; 1 envido 2; 2 no_quiero; 0 no_quiero")
    lost = _grande_gain("0 paso; 1 envido 2; 0 quiero")
    return (refused - lost) / (-2 * lost)


def _grande_gain(calls: str) -> int:
    """What Grande brings the reader's pair, less what it brings the rivals."""
    hand = betting(f"{calls}; {_ALL_PASS}; {_ALL_PASS}")
    return sum(
        event.amount if event.pair == READER else -event.amount
        for event in hand.events
        if isinstance(event, ev.DejePaid | ev.Counted) and event.lance is Phase.GRANDE
    )


def _play(hands: tuple[str, ...], calls: str, score: tuple[int, int] = (0, 0), draws: str = "") -> Hand:
    deal = {"reyes": RULES.reyes, "target": RULES.target, "mano": READER, "score": score, "hands": hands}
    return replay({**deal, "calls": calls.split("; "), "draws": draws})
