"""The table as a film: one frame for each event, which the page plays in turn."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.lances import Phase
from games.engine.seats import SEATS
from games.engine.talk import Spoken
from games.state import durations
from games.table import actions, cues, lesson, narration, sayings, seats, showdown, talk
from games.table.characters import company
from games.table.cues import Cue
from games.table.house_rules import help_regions
from games.table.ledger import PairScore, ledger
from games.table.region import EMPTY, Regions
from games.table.scene import Scene, scene_after
from games.table.sight import Sight


class LogLine(Struct, frozen=True, array_like=True):
    """A line of the log. `kind` styles it, and tells the page which motion goes with it."""

    kind: str
    text: str


class Frame(Struct, frozen=True):
    regions: Regions
    phase: str
    lines: list[LogLine]
    hold: float = 0.0
    #: The seat and the words of a saying among the lines, for its bubble.
    saying: tuple[int, str] | None = None
    cues: tuple[Cue, ...] = ()
    #: How far an órdago's showdown has got, while it is being played.
    showdown: str = ""


class _Telling(Struct):
    """What has happened since the last frame, for the next one to tell."""

    lines: list[LogLine] = []
    cues: list[Cue] = []
    saying: tuple[int, str] | None = None

    def hear(self, phrases: Iterable[Spoken], sight: Sight) -> None:
        for said in phrases:
            self.lines.append(_spoken_line(said, sight))
            self.cues.append(cues.of_phrase(said))

    def frame(self, regions: Regions, phase: str, hold: float = 0.0) -> Frame:
        return Frame(regions, phase, self.lines, hold, self.saying, tuple(self.cues))


class _Shot(Struct, frozen=True):
    """The table after an event, with the regions that look the same from every seat."""

    scene: Scene
    hold: float
    regions: Regions


def frames_since(sight: Sight, seen: int, heard: int | None = None) -> list[Frame]:
    """The frames for the events after the first `seen`. The last one is the table as it is now.

    With `heard`, their lines include the phrases after that many.
    """
    view, frames, telling = sight.view, list[Frame](), _Telling()
    *shots, now = _shots(view.events, seen, view.senas_on, view.corrido)
    told = narration.tell(view.events, view.variant, sight.cast, seen)
    spoken = _spoken(sight, seen, len(view.talk) if heard is None else heard)
    saying, sides = sayings.saying_in(sight) if shots else None, sight.cast.sides
    for index, (event, text, shot) in enumerate(zip(view.events[seen:], told, shots, strict=True), seen):
        telling.hear(spoken.get(index, ()), sight)
        telling.cues += cues.of_event(event, sides)
        if text:
            telling.lines.append(LogLine(_kind(event), text))
        if saying and saying.event == index:
            telling.lines.append(_saying_line(saying, sight))
            telling.saying = (saying.seat, saying.words)
        if hold := sight.tempo * shot.hold:
            regions = _regions(sight, shot, current=False) | _phrase_bubbles(sight, index + 1, current=False)
            frames += _staged(telling.frame(regions, shot.scene.phase, hold), sight, shot.scene)
            telling = _Telling()
    telling.hear(spoken.get(len(view.events), ()), sight)
    regions = _regions(sight, now, current=True) | _phrase_bubbles(sight, len(view.events), current=True)
    return [*frames, telling.frame(regions, "over" if sight.over else view.phase)]


def history(sight: Sight, asides: Iterable[tuple[int, LogLine]] = ()) -> list[LogLine]:
    """The log for a page that has just arrived: the last count, and this hand so far.

    Señas and talk are in their places, as is each of the `asides`, which says how many calls came before it.
    """
    senas = (LogLine("sena", narration.gesture(*made, sight.cast)) for made in sight.gestures)
    waiting = defaultdict(list)
    for after_call, line in (*asides, *zip(sight.gestures_after, senas, strict=True)):
        waiting[after_call].append(line)
    lines, calls, events = last_count(sight), 0, sight.view.events
    told, spoken = narration.tell(events, sight.view.variant, sight.cast), _spoken(sight, 0, 0)
    saying = sayings.saying_in(sight)
    for index, (event, text) in enumerate(zip(events, told, strict=True)):
        if isinstance(event, ev.Called):
            lines += waiting.pop(calls, ())
            calls += 1
        lines += (_spoken_line(said, sight) for said in spoken.get(index, ()))
        if text:
            lines.append(LogLine(_kind(event), text))
        if saying and saying.event == index:
            lines.append(_saying_line(saying, sight))
    lines += (line for later in waiting.values() for line in later)
    return lines + [_spoken_line(said, sight) for said in spoken.get(len(events), ())]


def last_count(sight: Sight) -> list[LogLine]:
    told = narration.tell(sight.previous_count, sight.view.variant, sight.cast)
    return [
        LogLine(_kind(event), text) for event, text in zip(sight.previous_count, told, strict=True) if text
    ]


def live_regions(sight: Sight, away: Collection[int]) -> Regions:
    """The regions that follow real time instead of the film."""
    regions = help_regions(sight.view.variant) | {"company": company(sight)}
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
        hold = durations.hold(events, index, senas_on=senas_on, corrido=corrido)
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
        "phrases": talk.Phrases(sight.phrases) if current and sight.phrases else EMPTY,
        "score-0": PairScore(0, sides, scene.score[0], standing, rules),
        "score-1": PairScore(1, sides, scene.score[1], standing, rules),
        **shot.regions,
    }
    for seat in SEATS:
        regions[f"holding-{seat}"] = seats.holding(sight, scene, seat, current=current)
    for seat in (sight.yet_to_speak or SEATS) if current else ():
        regions[f"talk-{seat}"] = seats.talk(sight, scene, seat, current=True)
    return regions | lesson.regions(sight, scene, regions) if sight.setup.policy.guided else regions


def _staged(frame: Frame, sight: Sight, scene: Scene) -> Iterator[Frame]:
    """The frame as it is, unless it belongs to an órdago's showdown."""
    if stage := showdown.stage_of(scene):
        frame = replace(frame, regions=frame.regions | showdown.regions(sight, scene), showdown=stage)
    if stage != showdown.TURNING:
        yield frame
        return
    *earlier, last = (frame.regions | turn for turn in showdown.turns(sight, scene))
    frame = replace(frame, hold=frame.hold / len(SEATS), cues=(cues.TURNING,))
    # The line that names every hand waits for the last of them.
    yield from (replace(frame, regions=regions, lines=[]) for regions in earlier)
    yield replace(frame, regions=last)


def _spoken(sight: Sight, seen: int, heard: int) -> dict[int, list[Spoken]]:
    """What was said since, by the number of events before it."""
    phrases = defaultdict(list)
    for place, said in talk.in_order(sight.view.events, sight.view.talk[heard:]):
        phrases[max(place, seen)].append(said)
    return phrases


def _spoken_line(said: Spoken, sight: Sight) -> LogLine:
    return LogLine("spoken", talk.sentence(said, sight.cast))


def _saying_line(said: sayings.Saying, sight: Sight) -> LogLine:
    return LogLine("saying", narration.labelled(sight.cast.name(said.seat), said.words))


def _phrase_bubbles(sight: Sight, played: int, *, current: bool) -> Regions:
    """They take the place of the seats' earlier calls."""
    view = sight.view
    if not view.talk or (current and view.phase is Phase.DESCARTE):
        return {}
    asked = sight.yet_to_speak if current else ()
    # The partner must see a "Tú dirás", and the viewer's bubble would lie on the cards being decided on.
    hidden = {seat for seat in asked if seat in sight.deferred or (seat == view.seat and not sight.asking)}
    return {
        f"talk-{seat}": seats.Talk(seats.Bubble(phrase), seat in asked)
        for seat, phrase in talk.in_bubbles(view.events, view.talk, played).items()
        if seat not in hidden
    }


def _kind(event: ev.Event) -> str:
    if isinstance(event, ev.Called) and event.kind is Kind.ORDAGO:
        return "ordago"
    return type(event).__name__.lower()
