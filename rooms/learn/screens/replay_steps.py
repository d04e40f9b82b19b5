"""A finished hand as steps on the real table, each with the regions that show it."""

from collections.abc import Iterator, Mapping

from django.utils.translation import gettext as _
from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.cards import Cards
from games.engine.hand import Hand
from games.engine.seats import SEATS
from games.engine.talk import Spoken
from games.state.table import SentSena
from games.study.played import PlayedHand
from games.study.review import Verdict
from games.table import narration, seats, talk, words
from games.table.cast import Cast
from games.table.ledger import PairScore, ledger
from games.table.region import Region, Regions
from games.table.remarks import VERDICTS, Remark
from games.table.scene import Scene, scene_after


class Lens(Struct, frozen=True):
    """How a replay is looked at."""

    #: The seat at the bottom.
    seat: int
    all_up: bool
    cast: Cast
    #: Those that the visitor may know of.
    senas: tuple[SentSena, ...]
    #: Until the match ends, the mus is left out.
    from_the_cut: bool
    #: The visitor's own review, by event.
    remarks: Mapping[int, Remark]
    talk: tuple[Spoken, ...]


class Step(Struct, frozen=True):
    #: The place among the hand's events, which is the same through every lens.
    event: int
    kind: str
    text: str
    phase: str
    regions: Regions
    sena: SentSena | None = None
    remark: Remark | None = None


class Told(Region, frozen=True):
    template = "learn/_told.html"

    text: str
    verdict: Verdict | None = None

    @property
    def verdict_name(self) -> str:
        return str(VERDICTS[self.verdict]) if self.verdict else ""


class _Moment(Struct, frozen=True):
    scene: Scene
    #: The hand whose cards are on the table, and those among them that are being thrown.
    state: Hand
    thrown: Cards
    calls_made: int


def steps(played: PlayedHand, lens: Lens) -> list[Step]:
    events = played.hand.events
    told = narration.tell(events, played.hand.deal.variant, lens.cast)
    senas = [sent for sent in lens.senas if lens.all_up or sent.known_to(lens.seat)]
    film, noted = [], list[SentSena]()
    heard = list[Spoken]()
    for index, event, moment in _moments(played):
        text, bubbles = told[index], _phrase_bubbles(events, heard, index)
        if isinstance(event, ev.Called) and event.kind is Kind.DESCARTE:
            text = narration.labelled(lens.cast.name(event.seat), words.call_name(event.kind))
        if text and not isinstance(event, ev.Opened):
            remark, kind = lens.remarks.get(index), type(event).__name__.lower()
            caption = Told(text, remark.decision.verdict if remark else None)
            regions = _regions(played, lens, moment, noted) | bubbles | {"caption": caption}
            film.append(Step(index, kind, text, moment.scene.phase, regions, remark=remark))
        if index + 1 < len(events) and isinstance(events[index + 1], ev.Called):
            for sent in (sent for sent in senas if sent.after_call == moment.calls_made):
                noted.append(sent)
                text = _signalled(sent, lens)
                regions = _regions(played, lens, moment, noted) | bubbles | {"caption": Told(text)}
                film.append(Step(index, "sena", text, moment.scene.phase, regions, sent))
            for said in (said for said in lens.talk if said.after_call == moment.calls_made):
                heard.append(said)
                text, bubbles = talk.sentence(said, lens.cast), _phrase_bubbles(events, heard, index)
                regions = _regions(played, lens, moment, noted, said.seat) | bubbles | {"caption": Told(text)}
                regions[f"talk-{said.seat}"] = seats.Talk(seats.Bubble(said.phrase), lit=True)
                film.append(Step(index, "spoken", text, moment.scene.phase, regions))
    if not lens.from_the_cut:
        return film
    cut = next(
        at
        for at, event in enumerate(events)
        if isinstance(event, ev.Called) and event.kind is Kind.NO_HAY_MUS
    )
    return [step for step in film if step.event >= cut]


def _moments(played: PlayedHand) -> Iterator[tuple[int, ev.Event, _Moment]]:
    """One for each event, from the draw that ends any skipped rounds. Thrown cards stay until the draw."""
    first, events = played.calls_skipped, played.hand.events
    states = played.states(first)
    calls_made, state, thrown = first, states[0], Cards()
    start = max(at for at, event in enumerate(state.events) if isinstance(event, ev.Dealt | ev.Drew))
    scene = scene_after(events[:start])
    for index, event in enumerate(events[start:], start):
        scene = scene.after(event)
        if isinstance(event, ev.Called):
            thrown += played.hand.calls[calls_made].cards
            calls_made += 1
        elif isinstance(event, ev.Drew):
            state, thrown = states[calls_made - first], ()
        yield index, event, _Moment(scene, state, thrown, calls_made)


def _phrase_bubbles(events: tuple[ev.Event, ...], heard: list[Spoken], index: int) -> Regions:
    standing = talk.in_bubbles(events, heard, index + 1)
    return {f"talk-{seat}": seats.Talk(seats.Bubble(phrase), lit=False) for seat, phrase in standing.items()}


def _regions(
    played: PlayedHand, lens: Lens, moment: _Moment, noted: list[SentSena], speaker: int | None = None
) -> Regions:
    scene, rules, sides = moment.scene, played.rules, lens.cast.sides
    standing = played.standing_after if scene.won else played.standing
    regions: Regions = {"ledger": ledger(scene, sides, rules.variant)}
    for pair in (0, 1):
        regions[f"score-{pair}"] = PairScore(pair, sides, scene.score[pair], standing, rules)
    acting = (
        scene.last.seat if speaker is None and isinstance(scene.last, ev.Called | ev.Counted) else speaker
    )
    for seat in SEATS:
        shown = lens.all_up or seat == lens.seat or bool(scene.shown)
        cards = rules.variant.sorted(moment.state.cards[seat]) if shown else ()
        thrown = tuple(card for card in cards if card in moment.thrown)
        current = (sent for sent in noted if (sent.seat, sent.mus_round) == (seat, moment.state.mus_rounds))
        regions |= {
            f"holding-{seat}": seats.Holding(cards, rules.variant, own=seat == lens.seat, thrown=thrown),
            f"talk-{seat}": seats.Talk(seats.last_said(scene, seat), seat == acting),
            f"marks-{seat}": seats.marks(scene, seat),
            f"notes-{seat}": seats.Notes(tuple(dict.fromkeys(sent.sena for sent in current))),
        }
    return regions


def _signalled(sent: SentSena, lens: Lens) -> str:
    """Nobody at the table knew who caught a seña, so that is told only once the match is over."""
    terms = {"name": lens.cast.name(sent.seat), "sena": words.SENAS[sent.sena]}
    caught = [lens.cast.name(seat) for seat in sent.seen_by if seat % 2 != sent.seat % 2]
    if caught and lens.all_up and not lens.from_the_cut:
        return _("%(name)s: seña of %(sena)s. Caught by: %(rivals)s") % (
            terms | {"rivals": ", ".join(caught)}
        )
    return _("%(name)s: seña of %(sena)s") % terms
