"""The table as it looks after some of a hand's events, so that nothing runs ahead of the story."""

from functools import lru_cache, reduce

from msgspec import Struct
from msgspec.structs import replace

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards
from games.engine.lances import Phase
from games.engine.seats import Score

Speech = ev.Called | ev.Declared | ev.Drew
_SILENCE: tuple[Speech | None, ...] = (None, None, None, None)


class Scene(Struct, frozen=True):
    mano: int = 0
    score: Score = (0, 0)
    phase: Phase = Phase.MUS
    #: The last thing that each seat said, in this part of the hand.
    bubbles: tuple[Speech | None, ...] = _SILENCE
    cutter: int | None = None
    draws: tuple[ev.Drew, ...] = ()
    declared: tuple[ev.Declared, ...] = ()
    #: The bet that waits for an answer, and the numeric stake with it.
    bet: ev.Called | None = None
    stake: int = 0
    settled: tuple[ev.Settled, ...] = ()
    shown: tuple[Cards, ...] = ()
    counted: tuple[ev.Counted, ...] = ()
    won: ev.GameWon | None = None
    last: ev.Event | None = None

    def after(self, event: ev.Event) -> "Scene":
        return replace(self._changed_by(event), last=event)

    def _changed_by(self, event: ev.Event) -> "Scene":
        match event:
            case ev.Dealt(mano, score):
                return Scene(mano, score)
            case ev.Called():
                return self._called(event)
            case ev.Drew():
                return replace(self, phase=Phase.MUS, bubbles=(event,) * 4, draws=(*self.draws, event))
            case ev.ManoMoved(mano):
                return replace(self, mano=mano)
            case ev.Declared(lance):
                return replace(self, phase=lance, bubbles=(event,) * 4, declared=(*self.declared, event))
            case ev.Opened(lance):
                return replace(self, phase=lance, bubbles=_SILENCE)
            case ev.Settled():
                return replace(self, bet=None, stake=0, settled=(*self.settled, event))
            case ev.DejePaid(score=score):
                return replace(self, score=score)
            case ev.Shown(cards):
                return replace(self, phase=Phase.COUNT, bubbles=_SILENCE, shown=cards)
            case ev.Counted(score=score):
                return replace(self, score=score, counted=(*self.counted, event))
            case ev.GameWon():
                return replace(self, won=event)
            case ev.Reshuffled():
                return self

    def _called(self, call: ev.Called) -> "Scene":
        bubbles = (*self.bubbles[: call.seat], call, *self.bubbles[call.seat + 1 :])
        if call.kind in (Kind.ENVIDO, Kind.ORDAGO):
            return replace(self, bubbles=bubbles, bet=call, stake=self.stake + call.amount)
        if call.kind is Kind.NO_HAY_MUS:
            return replace(self, bubbles=bubbles, cutter=call.seat)
        if all(isinstance(said, ev.Called) and said.kind is Kind.MUS for said in bubbles):
            return replace(self, bubbles=bubbles, phase=Phase.DESCARTE)
        return replace(self, bubbles=bubbles)


# Each of a table's viewers asks in turn.
@lru_cache(maxsize=8)
def scene_after(events: tuple[ev.Event, ...]) -> Scene:
    return reduce(Scene.after, events, Scene())
