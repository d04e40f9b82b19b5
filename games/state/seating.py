"""Who holds each seat of a match in play."""

from datetime import datetime

from msgspec.structs import replace

from games.state.notices import noted
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Chair, Departure, Exit, Happening, Person, Table

#: The computer players' characters, in the order of the faces. Women and men alternate.
BOT_NAMES = (
    *("Miren", "Patxi", "Amaia", "Koldo", "Carmen", "Julen"),
    *("Maite", "Ramón", "Itziar", "Andoni", "Lola", "Fermín"),
)


def seat_held_by(table: Table, player_id: int) -> int:
    seat = table.seat_of(player_id)
    if seat is None:
        raise TableRefusedError(TableRefusal.NOT_SEATED)
    return seat


def stand_in(table: Table, seat: int, why: Happening = Happening.STAND_IN) -> Table:
    chair = table.chairs[seat]
    if not table.policy.stand_ins:
        return table
    table = _with_chair(table, seat, replace(chair, stand_in=True))
    return noted(table, why, seat, chair.person.id) if chair.person else table


def reserve(table: Table, seat: int) -> Table:
    return _with_chair(table, seat, replace(table.chairs[seat], reserved=True))


def come_back(table: Table, player_id: int, now: datetime, *, waking: bool) -> Table:
    """A seat's holder takes it back from a stand-in, and from anyone who was to inherit it."""
    seat = table.seat_of(player_id)
    if seat is None:
        return table
    # A match that has ended stays as it ended, and its heirs are the next one's players.
    if not table.ended:
        chair = table.chairs[seat]
        table = _with_chair(table, seat, Chair(chair.bot, chair.person))
        if chair.stand_in:
            table = noted(table, Happening.CAME_BACK, seat, player_id)
    return replace(table, woke_at=now) if waking else table


def ask_for_computer_seat(table: Table, seat: int, person: Person, now: datetime) -> Table:
    """Once the match has ended, the seat may also be that of a player who has since gone."""
    if (table.chairs[seat].person and not table.ended) or table.chairs[seat].heir:
        raise TableRefusedError(TableRefusal.SEAT_TAKEN)
    return replace(_promise(table, seat, person), woke_at=now)


def hand_over(table: Table, seat: int, person: Person, now: datetime, *, at_once: bool) -> Table:
    """Give a person's seat to the same person in another browser."""
    table = _promise(table, seat, person)
    if table.ended:
        return table
    # Whoever has held another seat's cards must not see these as well.
    left = [(gone.seat, gone.player) for gone in table.departures if gone.hand == table.hand_number]
    knows_other_cards = any(
        player == person.id for other, player in (*enumerate(table.dealt_to), *left) if other != seat
    )
    if at_once and not knows_other_cards:
        return _seat_heir(table, seat, person, now)
    return stand_in(table, seat, Happening.KEPT_FOR_HEIR) if table.chairs[seat].person else table


def seat_heirs(table: Table, now: datetime) -> Table:
    for seat, chair in enumerate(table.chairs):
        if chair.heir:
            table = _seat_heir(table, seat, chair.heir, now)
    return table


def call_off(table: Table, now: datetime) -> Table:
    """Everyone goes, and it is nobody's loss."""
    for person in table.people.values():
        table = depart(table, person.id, Exit.CALLED_OFF, now)
    return table


def depart(table: Table, player_id: int, why: Exit, now: datetime, *, watching: bool = False) -> Table:
    """A computer takes the player's seat for good. A match that has ended keeps its players."""
    table = _without_promises_to(table, player_id)
    seat = table.seat_of(player_id)
    if seat is None or table.ended:
        return table
    what = Happening.STOOD_UP if watching else Happening.REMOVED if why is Exit.REMOVED else Happening.LEFT
    return noted(_replace_holder(table, seat, None, why, now), what, seat, player_id)


def _seat_heir(table: Table, seat: int, heir: Person, now: datetime) -> Table:
    what = Happening.CHANGED_BROWSER if table.chairs[seat].person else Happening.SAT_DOWN
    return noted(_replace_holder(table, seat, heir, Exit.RECLAIMED, now), what, seat, heir.id)


def _promise(table: Table, seat: int, person: Person) -> Table:
    if table.seat_of(person.id) is not None and not table.ended:
        raise TableRefusedError(TableRefusal.ALREADY_SEATED)
    table = _without_promises_to(table, person.id)
    return _with_chair(table, seat, replace(table.chairs[seat], heir=person))


def _without_promises_to(table: Table, player_id: int) -> Table:
    chairs = (
        replace(chair, heir=None) if chair.heir and chair.heir.id == player_id else chair
        for chair in table.chairs
    )
    return replace(table, chairs=tuple(chairs))


def _replace_holder(table: Table, seat: int, person: Person | None, why: Exit, now: datetime) -> Table:
    chair = table.chairs[seat]
    if chair.person:
        departure = Departure(chair.person.id, seat, table.hand_number, why, now)
        table = replace(table, departures=(*table.departures, departure))
    return _with_chair(table, seat, Chair(chair.bot, person, heir=None if person else chair.heir))


def _with_chair(table: Table, seat: int, chair: Chair) -> Table:
    return replace(table, chairs=(*table.chairs[:seat], chair, *table.chairs[seat + 1 :]))
