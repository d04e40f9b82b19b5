"""The part of a call that runs on a database thread: the commands, then the señas that they make due."""

import logging
from collections.abc import Callable, Sequence

from django.db import OperationalError
from django.utils import timezone
from msgspec import Struct

from games import pacer
from games.state.table import Table
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.state import snapshot
from rooms.state.snapshot import Snapshot

logger = logging.getLogger(__name__)

#: Takes the table as this process last saw it, and returns it as it is stored afterwards.
Command = Callable[[Table], Table]


class Outcome(Struct, frozen=True):
    """A room that is ready to be shown."""

    snapshot: Snapshot
    #: Whether the pacer has anything planned for its table.
    has_step: bool
    sent_senas: bool


def run(known: Snapshot | None, commands: Sequence[Command]) -> tuple[int, Outcome | None]:
    """Runs commands until one fails. Returns how many were saved, and the room, if it could be read.

    Only the first one's error is raised. A later one is left for a turn of its own, where its sender
    hears why it fails.
    """
    if known is None or known.table is None:
        raise RefusedError(refusals.NOT_PLAYING)
    table, saved = known.table, 0
    try:
        for command in commands:
            table, saved = command(table), saved + 1
    except Exception:
        if not saved:
            raise
    try:
        return saved, _send_due_senas(snapshot.with_table(known, table))
    except Exception:
        # To raise would have saved commands called failures, and run again.
        logger.exception("Room %s could not be read after a call; it will be read again", known.room_id)
        return saved, None


def load(room_id: int) -> Outcome:
    """Reads the room afresh, and sends the señas that are due in it."""
    return _send_due_senas(snapshot.load(room_id))


def _send_due_senas(room: Snapshot) -> Outcome:
    """Saves the computers' señas that are due, so that none reaches a page after its partner's answer."""
    sent, step = False, None
    while table := room.table:
        step = pacer.next_step(table, room.attendance, timezone.now())
        if step is None or step.task is not pacer.Task.SENA or step.at > timezone.now():
            break
        try:
            after = pacer.take(table, step)
        except OperationalError:
            # What is already saved must still be shown. The room's timer tries the seña again.
            break
        if (after.version, after.senas) == (table.version, table.senas):
            break
        room, sent = snapshot.with_table(room, after), True
    return Outcome(room, step is not None, sent)
