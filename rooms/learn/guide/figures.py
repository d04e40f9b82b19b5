"""The numbers that the guide quotes, each taken from the code that it describes."""

from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext_lazy

from games.engine.cards import REY
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength
from games.engine.match import REYES
from games.engine.senas import Sena, true_senas
from games.state import gaze, signalling
from games.table import words
from games.table.remarks import percent
from rooms.learn.guide import odds, plays

_HOLDINGS: tuple[tuple[object, Callable[[Strength], bool]], ...] = (
    (gettext_lazy("Two reyes or more"), lambda held: held.ranks.count(REY) >= 2),
    (gettext_lazy("Any pares"), lambda held: held.holds(Phase.PARES)),
    (gettext_lazy("Medias or duples"), lambda held: held.pares > Pares.PAR),
    (gettext_lazy("Any juego"), lambda held: held.has_juego),
    (gettext_lazy("Juego of 31"), lambda held: held.points == JUEGO_MINIMUM),
    (gettext_lazy("No pares, no juego"), lambda held: Sena.CIEGO in true_senas(held)),
)


def dealt_odds() -> list[tuple[str, list[str]]]:
    """For each kind of hand, the chance of being dealt it at 8 and at 4 reyes."""
    return [
        (str(name), [percent(odds.chance_dealt(wanted, reyes)) for reyes in REYES])
        for name, wanted in _HOLDINGS
    ]


def mano_odds() -> list[tuple[str, list[str]]]:
    """For each lance, how often the story's hand beats both rivals, as mano and when last to speak."""
    cards, reyes = plays.story().cards[plays.READER], plays.RULES.reyes
    return [
        (
            str(words.PHASES[lance]),
            [
                percent(odds.chance_to_beat_both_rivals(cards, lance, reyes, as_mano=mano))
                for mano in (True, False)
            ],
        )
        for lance in (Phase.GRANDE, Phase.PARES, Phase.JUEGO)
    ]


def quoted() -> dict[str, object]:
    return {
        "bluff": percent(plays.bluff_threshold()),
        "quiero": percent(plays.quiero_threshold()),
        "caught_looking": percent(signalling.CAUGHT_LOOKING),
        "caught_otherwise": percent(signalling.CAUGHT_OTHERWISE),
        "watch": round(gaze.WATCH),
        "rest": round(gaze.REST),
        "stand_in": round(settings.MUS_STAND_IN_WAIT.total_seconds()),
    }
