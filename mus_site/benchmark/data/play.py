"""Bringing a match to the point at which a case needs it."""

from random import Random

from msgspec.structs import replace

from games import services
from games.engine.calls import Kind, parse_words
from games.state import moves
from games.state.table import Author, Source, Table
from mus_site.loadtest import bookings


def to_the_end(table: Table, rng: Random) -> Table:
    def whole_hand(table: Table, at: moves.Moment) -> Table:
        return bookings.positions_of(table, replace(at, pace=0), rng)[-1]

    while not table.closed and not table.ended:
        table = services.change(table, moves.go_on if table.hand.over else whole_hand)
    return table


def plain_call(table: Table) -> str:
    """What moves the hand on without a bet."""
    return str(Kind.PASO if Kind.PASO in table.hand.legal(table.hand.to_act[0]) else Kind.NO_HAY_MUS)


def to_the_last_call(table: Table) -> None:
    """Everyone passes, until one more paso would end the hand."""

    def passing(table: Table, at: moves.Moment) -> Table:
        while True:
            seat = table.hand.to_act[0]
            author = Author(Source.PLAYER, table.people[seat].id)
            after = moves.make_call(table, parse_words(seat, plain_call(table)), author, replace(at, pace=0))
            if after.hand.over:
                return table
            table = after

    services.change(table, passing)
