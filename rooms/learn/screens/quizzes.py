"""Each kind of drill as a question, its options and its explanation."""

from collections.abc import Callable
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards, sort_cards
from games.engine.hand import Hand
from games.engine.lances import Phase, strength
from games.engine.seats import pair_of, speaking_order
from games.state.seating import BOT_NAMES
from games.study import drills
from games.study.drills import PUPIL
from games.study.positions import Topic
from games.table import narration, words
from games.table.actions import Prompt
from games.table.cast import Cast
from games.table.ledger import ledger
from games.table.region import Region
from games.table.remarks import chances, percent
from games.table.scene import scene_after
from rooms.common import workers

_NAMES = (
    gettext_lazy("You"),
    gettext_lazy("Rival on the right"),
    gettext_lazy("Partner"),
    gettext_lazy("Rival on the left"),
)
_RULES = {
    Phase.GRANDE: gettext_lazy("Compare the highest cards, then the second highest, and so on."),
    Phase.CHICA: gettext_lazy("Compare the lowest cards, then the second lowest, and so on."),
    Phase.PARES: gettext_lazy(
        "Duples beat medias, which beat a par; then the higher rank wins. Unpaired cards never count."
    ),
    Phase.JUEGO: gettext_lazy("Figures count 10. From best to worst: 31, 32, 40, 37, 36, 35, 34, 33."),
    Phase.PUNTO: gettext_lazy("Figures count 10. With no juego at the table, the highest total wins."),
}


class Places(Cast, frozen=True):
    """Names the seats by where they are from the viewer."""

    def name(self, seat: int) -> str:
        return str(_NAMES[(seat - (self.viewer or 0)) % len(_NAMES)])


_CAST = Places(PUPIL)


class Option(Struct, frozen=True):
    value: str
    label: str
    cards: Cards = ()
    mano: bool = False


class Quiz(Struct, frozen=True, kw_only=True):
    question: str
    options: list[Option]
    answer: str
    explanation: list[str]
    #: What is on show: any of these.
    facts: list[str] = []
    hands: list[Option] = []
    ledger: Region | None = None
    face: drills.SenaDrill | None = None
    face_label: str = ""
    #: Cards that go with the explanation.
    example: Cards = ()


def lance(seed: int, reyes: int) -> Quiz:
    drill = drills.lance_drill(seed, reyes)
    held = drill.hand.strengths()
    best, second = held[drill.winner], held[drill.runner_up]
    terms = {
        "best": words.name_in_lance(best, drill.lance),
        "second": words.name_in_lance(second, drill.lance),
    }
    if best.key(drill.lance) == second.key(drill.lance):
        outcome = _("A tie at %(best)s goes to whoever is nearer the mano.") % terms
    else:
        outcome = _("Best: %(best)s. Next best: %(second)s.") % terms
    return Quiz(
        question=_("Who has the best hand at %(lance)s?") % {"lance": words.PHASES[drill.lance]},
        options=_hands(drill.hand),
        answer=str(drill.winner),
        explanation=[outcome, str(_RULES[drill.lance])],
    )


def count(seed: int, reyes: int) -> Quiz:
    drill = drills.count_drill(seed, reyes)
    events = drill.hand.events
    shown = next(index for index, event in enumerate(events) if isinstance(event, ev.Shown))
    return Quiz(
        question=_("How many piedras does your pair take at the count? Dejes are already paid."),
        hands=_hands(drill.hand),
        ledger=ledger(scene_after(events[: shown + 1]), _CAST.sides, reyes),
        options=[Option(str(total), str(total)) for total in drill.offered],
        answer=str(drill.total),
        explanation=narration.tell(events, reyes, _CAST, shown + 1),
    )


def sena(seed: int, reyes: int) -> Quiz:
    drill = drills.sena_drill(seed, reyes, len(BOT_NAMES))
    gesture, meaning = words.SENA_HELP[drill.sena]
    return Quiz(
        question=_("Which seña is this?"),
        face=drill,
        face_label=str(gesture),
        options=[Option(one, str(name)) for one, name in words.SENAS.items()],
        answer=drill.sena,
        explanation=[narration.labelled(gesture, meaning), _("For example:")],
        example=sort_cards(drill.cards, reyes),
    )


def quiero(seed: int, reyes: int) -> Quiz:
    drill = _quiero_drill(seed, reyes)
    hand, us = drill.hand, pair_of(PUPIL)
    score = {"us": hand.score[us], "them": hand.score[1 - us], "target": hand.deal.target}
    told = zip(hand.events, narration.tell(hand.events, reyes, _CAST), strict=True)
    facts = [text for event, text in told if isinstance(event, ev.Dealt | ev.Declared) or _is_bold(event)]
    figures = {"accepting": percent(drill.accepting), "refusing": percent(drill.refusing)}
    return Quiz(
        question=Prompt(hand.phase, hand.envite).text,
        facts=[_("Us %(us)s, them %(them)s. Game at %(target)s.") % score, *facts],
        hands=[Option("", words.hand_name(strength(hand.cards[PUPIL], reyes)), _sorted(hand, PUPIL))],
        ledger=ledger(scene_after(hand.events), _CAST.sides, reyes),
        options=[Option(kind, words.call_name(kind)) for kind in (Kind.NO_QUIERO, Kind.QUIERO)],
        answer=drill.answer,
        explanation=[
            chances({hand.phase: drill.in_lance}),
            _("Your chance of winning the game: %(accepting)s if you accept, %(refusing)s if you refuse.")
            % figures,
            _("These are estimates, against rivals who bet like Hard."),
        ],
    )


class Drill(Struct, frozen=True):
    title: object
    icon: str
    set_quiz: Callable[[int, int], Quiz]


DRILLS = {
    "lance": Drill(gettext_lazy("Who wins this lance?"), "crown", lance),
    "count": Drill(gettext_lazy("Count this hand"), "log", count),
    "sena": Drill(gettext_lazy("Name this seña"), "wink", sena),
    "quiero": Drill(gettext_lazy("Quiero or no quiero?"), "flame", quiero),
}
#: The drills that set a position from the computers' play, each with its title and icon.
POSITION_DRILLS = {
    Topic.CUT: (gettext_lazy("Mus or cut?"), "scissors"),
    Topic.DISCARD: (gettext_lazy("What do you throw?"), "swap"),
    Topic.BET: (gettext_lazy("Bet or pass?"), "plus"),
    Topic.ANSWER: (gettext_lazy("Answer the bet"), "chat"),
    Topic.ENDGAME: (gettext_lazy("The last hands"), "clock"),
}


@lru_cache(maxsize=256)
def _quiero_drill(seed: int, reyes: int) -> drills.QuieroDrill:
    """Kept so that answering does not weigh the position again."""
    return workers.long_work.run(drills.quiero_drill, seed, reyes)


def _is_bold(event: ev.Event) -> bool:
    return isinstance(event, ev.Called) and event.kind is not Kind.PASO


def _hands(hand: Hand) -> list[Option]:
    return [
        Option(str(seat), _CAST.name(seat), _sorted(hand, seat), seat == hand.mano)
        for seat in speaking_order(hand.mano)
    ]


def _sorted(hand: Hand, seat: int) -> Cards:
    return sort_cards(hand.cards[seat], hand.deal.reyes)
