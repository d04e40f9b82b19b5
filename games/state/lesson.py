"""The guided game: three prepared hands, in which every call follows a script."""

from msgspec import Struct
from msgspec.structs import replace

from games.engine import record
from games.engine.calls import Call
from games.engine.chance import Draw, scripted
from games.engine.hand import Hand
from games.engine.match import Length, Rules
from games.engine.seats import partner_of
from games.state.dealing import Prepared, Scripted

RULES = Rules(length=Length.GAME)
LEARNER = 0
#: Señas stay out of sight until the hand that explains them.
SENA_HAND = 3


class _Script(Struct, frozen=True):
    hands: tuple[str, str, str, str]
    calls: str
    draws: str = ""


_SCRIPTS = (
    _Script(
        ("12o 11c 7e 1e", "11o 6c 5e 4o", "10o 6e 5o 4c", "11b 10c 6o 5b"),
        "0 mus, 1 mus, 2 mus, 3 mus,"
        "0 descarte 1e, 1 descarte 6c 5e 4o, 2 descarte 6e 5o 4c, 3 descarte 5b, 0 no_hay_mus,"
        "0 paso, 1 paso, 2 paso, 3 paso,"
        "0 paso, 1 paso, 2 paso, 3 paso,"
        "0 paso, 1 paso,"
        "0 paso, 3 paso",
        draws="7c 1o 1c 5c 6b 4e 1b 7o",
    ),
    _Script(
        ("12e 12b 3o 1c", "12o 12c 6e 4b", "11o 7c 6b 5c", "1o 2c 4e 5o"),
        "1 mus, 2 mus, 3 mus, 0 no_hay_mus,"
        "1 paso, 2 paso, 3 paso, 0 envido 2, 1 quiero,"
        "1 paso, 2 paso, 3 envido 2, 0 no_quiero, 2 no_quiero,"
        "1 envido 2, 0 envido 2, 1 quiero",
    ),
    _Script(
        ("7e 5b 1o 1c", "10o 6c 5e 4o", "12o 12c 11e 11b", "12e 3b 3c 7o"),
        "2 no_hay_mus,"
        "2 paso, 3 paso, 0 paso, 1 paso,"
        "2 paso, 3 paso, 0 envido 2, 1 no_quiero, 3 no_quiero,"
        "2 paso, 3 ordago, 0 quiero",
    ),
)


def _play_scripts() -> tuple[Hand, ...]:
    played: list[Hand] = []
    for mano, script in enumerate(_SCRIPTS):
        fields = {
            "reyes": RULES.reyes,
            "target": RULES.target,
            "mano": mano,
            "score": played[-1].score if played else (0, 0),
            "hands": script.hands,
            "draws": script.draws,
            "calls": script.calls.split(","),
        }
        played.append(record.replay(fields))
    return tuple(played)


#: Each hand as it will end. The engine has refereed it.
HANDS = _play_scripts()
DEALER = Scripted(HANDS[0].deal.mano, tuple(Prepared(hand.deal.hands, hand.draws) for hand in HANDS))


def draws(number: int) -> Draw:
    return scripted(HANDS[number - 1].draws)


def calls_of(number: int, seat: int) -> list[Call]:
    return [call for call in HANDS[number - 1].calls if call.seat == seat]


def next_call(number: int, hand: Hand, seat: int) -> Call:
    """Counted by seat, because the four discards may come in any order."""
    return calls_of(number, seat)[sum(call.seat == seat for call in hand.calls)]


def is_scripted(number: int, hand: Hand, call: Call) -> bool:
    due = next_call(number, hand, call.seat)
    return replace(call, cards=due.cards) == due and set(call.cards) == set(due.cards)


def signals(number: int, seat: int) -> bool:
    return number == SENA_HAND and seat == partner_of(LEARNER)
