"""The table as a film: one frame for each event, which the page plays in turn."""

from collections.abc import Collection

from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.seats import SEATS
from games.state import beats
from games.table import actions, lesson, narration, seats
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


def frames_since(sight: Sight, seen: int) -> list[Frame]:
    """The frames for the events after the first `seen`. The last one is the table as it is now."""
    view = sight.view
    scene, frames, lines = scene_after(view.events[:seen]), [], []
    for index, text in enumerate(narration.tell(view.events, view.reyes, sight.cast, seen), seen):
        scene = scene.after(view.events[index])
        if text:
            lines.append(Line(_kind(view.events[index]), text))
        if hold := sight.tempo * beats.hold(view.events, index, senas_on=view.senas_on, corrido=view.corrido):
            frames.append(Frame(_regions(sight, scene, current=False), scene.phase, lines, hold))
            lines = []
    return [*frames, Frame(_regions(sight, scene, current=True), "over" if sight.over else view.phase, lines)]


def history(sight: Sight) -> list[Line]:
    """The log for a page that has just arrived: the last count, and this hand so far."""
    events = (*sight.previous_count, *sight.view.events)
    told = (
        text
        for part in (sight.previous_count, sight.view.events)
        for text in narration.tell(part, sight.view.reyes, sight.cast)
    )
    return [Line(_kind(event), text) for event, text in zip(events, told, strict=True) if text]


def live_regions(sight: Sight, away: Collection[int]) -> Regions:
    """The regions that follow real time instead of the film."""
    regions: Regions = {}
    for seat, chair in enumerate(sight.chairs):
        regions[f"occupant-{seat}"] = seats.Occupant(chair, seat == sight.view.seat, seat in away)
        regions[f"notes-{seat}"] = seats.Notes(sight.view.senas[seat])
    return regions


def _regions(sight: Sight, scene: Scene, *, current: bool) -> Regions:
    sides, rules = sight.cast.sides, sight.setup.rules
    standing = sight.standing_after if scene.won else sight.standing
    regions: Regions = {
        "ledger": ledger(scene, sides, rules.reyes),
        "caption": actions.caption(sight, scene, current=current),
        "actions": actions.actions(sight, scene, current=current),
    }
    for pair in (0, 1):
        regions[f"score-{pair}"] = PairScore(pair, sides, scene.score[pair], standing, rules)
    for seat in SEATS:
        regions[f"talk-{seat}"] = seats.talk(sight, scene, seat, current=current)
        regions[f"marks-{seat}"] = seats.marks(scene, seat)
        regions[f"holding-{seat}"] = seats.holding(sight, scene, seat, current=current)
    return regions | lesson.regions(sight, scene, regions) if sight.setup.lesson else regions


def _kind(event: ev.Event) -> str:
    if isinstance(event, ev.Called) and event.kind is Kind.ORDAGO:
        return "ordago"
    return type(event).__name__.lower()
