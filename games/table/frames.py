"""The table as a film: one frame for each event, which the page plays in turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache

from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.seats import SEATS
from games.state import beats
from games.table import actions, lesson, narration, seats
from games.table.house_rules import help_regions
from games.table.ledger import PairScore, ledger
from games.table.region import Regions
from games.table.scene import Scene, scene_after
from games.table.sight import Sight


class Line(Struct, frozen=True, array_like=True):
    """A line of the log. `kind` styles it, and tells the page which sound or motion goes with it."""

    kind: str
    text: str


class Frame(Struct, frozen=True):
    regions: Regions
    phase: str
    lines: list[Line]
    hold: float = 0.0


class _Shot(Struct, frozen=True):
    """The table after an event, with the regions that look the same from every seat."""

    scene: Scene
    hold: float
    regions: Regions


def frames_since(sight: Sight, seen: int) -> list[Frame]:
    """The frames for the events after the first `seen`. The last one is the table as it is now."""
    view, frames, lines = sight.view, [], []
    *shots, now = _shots(view.events, seen, view.senas_on, view.corrido)
    told = narration.tell(view.events, view.variant, sight.cast, seen)
    for event, text, shot in zip(view.events[seen:], told, shots, strict=True):
        if text:
            lines.append(Line(_kind(event), text))
        if hold := sight.tempo * shot.hold:
            frames.append(Frame(_regions(sight, shot, current=False), shot.scene.phase, lines, hold))
            lines = []
    return [*frames, Frame(_regions(sight, now, current=True), "over" if sight.over else view.phase, lines)]


def history(sight: Sight, asides: Iterable[tuple[int, Line]] = ()) -> list[Line]:
    """The log for a page that has just arrived: the last count, and this hand so far.

    Señas are in their places, and so is each of the `asides`, which says how many calls came before it.
    """
    senas = (Line("sena", narration.gesture(*made, sight.cast)) for made in sight.gestures)
    waiting = defaultdict(list)
    for after_call, line in (*asides, *zip(sight.gestures_after, senas, strict=True)):
        waiting[after_call].append(line)
    lines, calls, events = last_count(sight), 0, sight.view.events
    for event, text in zip(events, narration.tell(events, sight.view.variant, sight.cast), strict=True):
        if isinstance(event, ev.Called):
            lines += waiting.pop(calls, ())
            calls += 1
        if text:
            lines.append(Line(_kind(event), text))
    return lines + [line for later in waiting.values() for line in later]


def last_count(sight: Sight) -> list[Line]:
    told = narration.tell(sight.previous_count, sight.view.variant, sight.cast)
    return [Line(_kind(event), text) for event, text in zip(sight.previous_count, told, strict=True) if text]


def live_regions(sight: Sight, away: Collection[int]) -> Regions:
    """The regions that follow real time instead of the film."""
    regions = help_regions(sight.view.variant)
    stand_ins = dict(sight.stand_ins)
    for seat, chair in enumerate(sight.chairs):
        regions[f"occupant-{seat}"] = seats.Occupant(
            chair, seat == sight.view.seat, seat in away, stand_ins.get(seat)
        )
        regions[f"notes-{seat}"] = seats.Notes(sight.view.senas[seat])
    return regions


# Each of a table's viewers asks in turn.
@lru_cache(maxsize=8)
def _shots(events: tuple[ev.Event, ...], seen: int, senas_on: bool, corrido: bool) -> list[_Shot]:
    """One for each event after the first `seen`, and then one for now."""
    scene, shots = scene_after(events[:seen]), []
    for index in range(seen, len(events)):
        scene = scene.after(events[index])
        hold = beats.hold(events, index, senas_on=senas_on, corrido=corrido)
        shots.append(_Shot(scene, hold, _seats_in(scene) if hold else {}))
    return [*shots, _Shot(scene, 0, _seats_in(scene))]


def _seats_in(scene: Scene) -> Regions:
    regions: Regions = {}
    for seat in SEATS:
        regions[f"talk-{seat}"] = seats.talk_in(scene, seat)
        regions[f"marks-{seat}"] = seats.marks(scene, seat)
    return regions


def _regions(sight: Sight, shot: _Shot, *, current: bool) -> Regions:
    scene, sides, rules = shot.scene, sight.cast.sides, sight.setup.rules
    standing = sight.standing_after if scene.won else sight.standing
    regions: Regions = {
        "ledger": ledger(scene, sides, rules.variant),
        "caption": actions.caption(sight, scene, current=current),
        "actions": actions.actions(sight, scene, current=current),
        "score-0": PairScore(0, sides, scene.score[0], standing, rules),
        "score-1": PairScore(1, sides, scene.score[1], standing, rules),
        **shot.regions,
    }
    for seat in SEATS:
        regions[f"holding-{seat}"] = seats.holding(sight, scene, seat, current=current)
    for seat in (sight.view.to_act or SEATS) if current else ():
        regions[f"talk-{seat}"] = seats.talk(sight, scene, seat, current=True)
    return regions | lesson.regions(sight, scene, regions) if sight.setup.policy.guided else regions


def _kind(event: ev.Event) -> str:
    if isinstance(event, ev.Called) and event.kind is Kind.ORDAGO:
        return "ordago"
    return type(event).__name__.lower()
