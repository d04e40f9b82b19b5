"""All that a seat has heard in a hand, laid out with a column for each seat in speaking order."""

from msgspec import Struct

from games.engine import events as ev
from games.engine.calls import Kind
from games.engine.lances import Phase
from games.engine.seats import SEATS, speaking_order
from games.engine.view import SeatView
from games.table import narration, talk, words
from games.table.cast import Cast
from games.table.seats import Bubble


class Cell(Struct, frozen=True):
    text: str = ""
    #: "quiet" for what gives little away, "bold" for a cut or a bet, and "spoken" for talk.
    tone: str = ""


class Section(Struct):
    """The mus, or one lance. Read row by row, its cells are in the order in which they were said."""

    title: str
    rows: list[list[Cell]] = []
    outcome: str = ""

    def add(self, column: int, cell: Cell) -> None:
        if not self.rows or any(one.text for one in self.rows[-1][column:]):
            self.rows.append([Cell()] * len(SEATS))
        self.rows[-1][column] = cell


def call_sheet(view: SeatView, cast: Cast) -> list[Section]:
    order, spoken = speaking_order(view.mano), list(talk.in_order(view.events, view.talk))
    sections = [Section(str(words.PHASES[Phase.MUS]))]
    for index, event in enumerate((*view.events, None)):
        for said in (said for place, said in spoken if place == index):
            sections[-1].add(order.index(said.seat), Cell(Bubble(said.phrase).text, "spoken"))
        if isinstance(event, ev.Opened | ev.Declared) and sections[-1].title != words.PHASES[event.lance]:
            sections.append(Section(str(words.PHASES[event.lance])))
        section = sections[-1]
        match event:
            case ev.Called(seat=seat, kind=kind) if kind is not Kind.DESCARTE:
                tone = "quiet" if kind in (Kind.MUS, Kind.PASO, Kind.NO_QUIERO) else "bold"
                section.add(order.index(seat), Cell(Bubble(kind, event.amount, event.facing).text, tone))
            case ev.Drew(counts):
                section.rows.append([Cell(Bubble("drew", counts[seat]).text) for seat in order])
            case ev.Declared(lance, holds):
                section.rows.append(
                    [Cell(Bubble(lance, holds[seat]).text, "" if holds[seat] else "quiet") for seat in order]
                )
            case ev.Settled():
                section.outcome = narration.outcome(event)
            case ev.DejePaid(_, pair, amount):
                section.outcome = narration.deje(pair, amount, cast.sides, event.extra)
            case ev.Reshuffled():
                section.outcome = narration.sentence(event, (), view.variant, cast)
    return [section for section in sections if section.rows]
