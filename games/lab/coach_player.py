"""The arena's `coach`: one seat that follows every hint, beside a computer partner."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from games.bots import Level, Partner
from games.bots.levels import STRATEGIES
from games.bots.lineup import Lineup
from games.bots.playouts import Choice
from games.bots.strategy import Decision
from games.engine.calls import Call, Kind
from games.engine.seats import rivals_of
from games.lab.arena.game import Deferral
from games.lab.arena.player import Player
from games.lab.arena.roster import COACH, player_named
from games.study.advice import weigh
from games.study.convention import partner_is_asked

#: One for each pair.
_PERSONS_SEATS = frozenset({2, 3})

Answer = Callable[[Decision, Lineup], Choice]


def as_hinted(question: Decision, lineup: Lineup) -> Choice:
    return weigh(question.view, lineup).best


def as_normal(question: Decision, lineup: Lineup) -> Choice:
    """A computer's first no quiero leaves the answer to its partner. From a person, that is "Tú dirás"."""
    [call] = STRATEGIES[Level.NORMAL].calls([question], humans=lineup.humans)
    return Choice(call, defers=call.kind is Kind.NO_QUIERO and partner_is_asked(question.view))


class Pupil(Player):
    """Its partner has the rivals' level. Rivals who are no level count as people, beside Normal."""

    def __init__(self, rivals: str, answer: Answer = as_hinted) -> None:
        super().__init__(COACH)
        self._answer, self._against_people = answer, rivals not in STRATEGIES
        self._level = Level.NORMAL if self._against_people else Level(rivals)

    def calls(self, questions: Sequence[Decision]) -> list[Call]:
        return [self._own(one) if one.seat in _PERSONS_SEATS else self._partners(one) for one in questions]

    def _own(self, question: Decision) -> Call:
        rivals = rivals_of(question.seat) if self._against_people else ()
        choice = self._answer(question, Lineup(self._level, frozenset({question.seat, *rivals})))
        return Deferral(question.seat, Kind.NO_QUIERO) if choice.defers else choice.call

    def _partners(self, question: Decision) -> Call:
        manners = Partner.HUMAN_DEFERRING if question.deferred else Partner.HUMAN
        return STRATEGIES[self._level].calls([question], manners, _PERSONS_SEATS)[0]


def player_against(name: str, rivals: str, cleanup: ExitStack) -> Player:
    """As `player_named`, which cannot know the coach."""
    return Pupil(rivals) if name == COACH else player_named(name, cleanup)
