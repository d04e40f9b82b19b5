"""What the table tells everyone about its seats, in the hand in which it happens."""

from msgspec.structs import replace

from games.state.table import Happening, Notice, Table

#: Far more than a hand sees, unless somebody comes and goes on purpose.
MOST_IN_A_HAND = 100


def noted(table: Table, what: Happening, seat: int, player_id: int) -> Table:
    if len(table.notices) >= MOST_IN_A_HAND:
        return table
    return replace(table, notices=(*table.notices, Notice(what, seat, player_id, len(table.hand.calls))))
