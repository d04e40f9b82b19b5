"""The only writer of match state.

Commands take the table as the caller last saw it, which spares a read when nothing has changed since,
and return the table as it is afterwards.
"""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from random import Random, SystemRandom
from typing import TypeVarTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from games import signals, store
from games.engine.calls import IllegalCallError, Refusal
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.state import answers, characters, moves, notices, seating, signalling, talking
from games.state.computers import Taken
from games.state.dealing import Dealer
from games.state.moves import Moment
from games.state.purpose import Purpose
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Exit, Happening, Person, Setup, Table

Move = Callable[[Table, Moment], Table]
Details = TypeVarTuple("Details")

#: Shuffles, the computers' dice and caught señas. Tests put a seeded generator here.
chance: Random = SystemRandom()


def this_moment() -> Moment:
    return Moment(timezone.now(), chance, settings.MUS_PACE)


@transaction.atomic
def start_match(
    setup: Setup,
    people: Sequence[Person | None],
    *,
    taken: Taken | None = None,
    away: Collection[int] = (),
    gone: Collection[int] = (),
    dealer: Dealer | None = None,
) -> Table:
    """Deals a match. `away` has the seats of absent people; in those of `gone`, stand-ins start at once."""
    moment = this_moment()
    table = moves.begin(setup, people, moment, dealer, taken)
    table = characters.with_partners(table, store.chosen_partners(table))
    for seat in away:
        table = seating.reserve(seating.stand_in(table, seat) if seat in gone else table, seat)
    return store.create(table, moment.now)


def has_chosen_partners(table: Table) -> bool:
    return characters.with_partners(table, store.chosen_partners(table)).chairs == table.chairs


def call(known: Table, player_id: int, prompt: str, words: str) -> Table:
    return change(known, answers.call, player_id, prompt, words)


def defer(known: Table, player_id: int, prompt: str) -> Table:
    """Say "Tú dirás"."""
    return change(known, answers.defer, player_id, prompt)


def say(known: Table, player_id: int, prompt: str, phrase: Phrase) -> Table:
    return change(known, talking.say, player_id, prompt, phrase)


def get_ready(known: Table, player_id: int, prompt: str) -> Table:
    if prompt == known.prompt and not known.closed and known.seat_of(player_id) in known.ready:
        return known
    return change(known, answers.get_ready, player_id, prompt)


def watch(known: Table, player_id: int, target: int) -> Table:
    return change(known, answers.watch, player_id, target)


@transaction.atomic
def send_sena(known: Table, player_id: int, sena: Sena, began: float | None = None) -> Table:
    """Stores a player's seña. `began` is the timestamp at which their page says that the gesture started."""
    table, now = store.load(known.match_id, lock=True), timezone.now()
    earliest = now - signalling.NETWORK_ALLOWANCE
    at = datetime.fromtimestamp(min(max(began or 0, earliest.timestamp()), now.timestamp()), now.tzinfo)
    return store.add_sena(
        table, signalling.send(table, seating.seat_held_by(table, player_id), sena, at, chance)
    )


@transaction.atomic
def send_computer_sena(known: Table, seat: int) -> Table:
    """Sends a computer's seña if it is still due under the lock. No version stops a second process here."""
    table, moment = store.load(known.match_id, lock=True), this_moment()
    due = signalling.next_computer_sena(table, seat, moment.pace)
    if table.closed or table.chairs[seat].played_by_person or due is None or due[0] > moment.now:
        return table
    return store.add_sena(table, signalling.send(table, seat, due[1], moment.now, chance))


@transaction.atomic
def take_hint(match_id: int, player_id: int, prompt: str) -> Table:
    """Mark the match as played with hints, and return the table to advise on."""
    table = store.load(match_id, lock=True)
    store.add_hint(table, seat_to_advise(table, player_id, prompt))
    return table


def seat_to_advise(table: Table, player_id: int, prompt: str) -> int:
    """Raises unless the player may have a hint on that question. It marks nothing."""
    seat = seating.seat_held_by(table, player_id)
    if len(table.people) > 1:
        raise TableRefusedError(TableRefusal.NO_HINTS_IN_COMPANY)
    if not table.policy.hints:
        raise TableRefusedError(TableRefusal.NO_HINTS)
    moves.check_prompt(table, prompt)
    if seat not in table.hand.to_act:
        raise IllegalCallError(Refusal.OUT_OF_TURN)
    return seat


def come_back_together(known: Table, player_ids: Collection[int], *, waking: bool) -> Table:
    """Gives players their seats back. It always moves the version, which stops a stand-in decided before."""

    def move(table: Table, moment: Moment) -> Table:
        for player_id in player_ids:
            table = seating.come_back(table, player_id, moment.now, waking=waking)
        return table

    return change(known, move)


def ask_for_computer_seat(match_id: int, seat: int, person: Person) -> Table:
    return change_stored(
        match_id, lambda table, at: seating.ask_for_computer_seat(table, seat, person, at.now)
    )


def hand_over(match_id: int, seat: int, person: Person, *, at_once: bool) -> Table:
    return change_stored(
        match_id, lambda table, at: seating.hand_over(table, seat, person, at.now, at_once=at_once)
    )


def note_refused_claim(match_id: int, seat: int, holder_id: int) -> Table:
    return change_stored(
        match_id, lambda table, _: notices.noted(table, Happening.CLAIM_REFUSED, seat, holder_id)
    )


def depart(match_id: int, player_id: int, why: Exit, *, watching: bool = False) -> Table:
    """Give up a seat, or the promise of one. A match that nobody can go on with is abandoned."""

    def move(table: Table, moment: Moment) -> Table:
        left = seating.depart(table, player_id, why, moment.now, watching=watching)
        if left.people != table.people and not table.policy.stand_ins:
            left = seating.call_off(left, moment.now)
        return left if left.people else moves.close(left)

    return change_stored(match_id, move)


def call_off(match_id: int) -> Table:
    """Put a match away. If it is unfinished, that is none of its players' doing."""
    return change_stored(match_id, lambda table, at: moves.close(seating.call_off(table, at.now)))


def close(match_id: int) -> Table:
    """Put a match away. One that nobody has won is abandoned."""
    return change_stored(match_id, lambda table, _: moves.close(table))


@transaction.atomic
def repurpose(match_id: int, purpose: Purpose) -> Table:
    """Changes a match's purpose. The caller counts again whatever it has counted for so far."""
    table = store.load(match_id, lock=True)
    return store.change_setup(table, replace(table.setup, purpose=purpose))


def change(known: Table, move: Callable[[Table, Moment, *Details], Table], *details: *Details) -> Table:
    """Makes a move on `known`, or on the stored table under its lock if `known` proves out of date."""
    try:
        return _commit(known, move, *details)
    except (IllegalCallError, TableRefusedError):
        # A refusal may only mean that `known` is stale, so the stored table has the last word.
        if store.is_current(known):
            raise
    except store.LostRaceError:
        pass
    return change_stored(known.match_id, move, *details)


def change_stored(
    match_id: int, move: Callable[[Table, Moment, *Details], Table], *details: *Details
) -> Table:
    with transaction.atomic():
        return _commit(store.load(match_id, lock=True), move, *details)


def change_if_current(known: Table, move: Move) -> Table:
    """Makes a move that was decided by looking at `known`, unless the table has moved on."""
    try:
        return _commit(known, move)
    except store.LostRaceError:
        return store.load(known.match_id)


def _commit(before: Table, move: Callable[[Table, Moment, *Details], Table], *details: *Details) -> Table:
    moment = this_moment()
    proposed = move(before, moment, *details)
    with transaction.atomic():
        after = store.save(before, proposed, moment.now)
        if after.hand.over and not before.hand.over:
            signals.hand_ended.send(Table, table=after, at=moment.now)
        for departure in after.departures[len(before.departures) :]:
            signals.player_departed.send(Table, table=after, at=moment.now, departure=departure)
        if after.ended and not before.ended:
            signals.match_ended.send(Table, table=after, at=moment.now)
    return after
