"""Where each face is looking. It is computed from a secret seed, so only a deliberate watch is stored.

Times are timestamps in seconds. A seat that "looks at" itself is looking at its cards.
"""

from hashlib import blake2b

from msgspec.structs import replace

from games.engine.seats import rivals_of
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Table, Watch

GLANCE = 2.5
#: The chance that a glance rests on one given player. A gesture then meets a rival's eyes 27% of the
#: time, which puts the risk of careless timing at one in five.
GLANCE_AT_PLAYER = 0.207
WATCH = 4.0
REST = 6.0


def looks_at(table: Table, seat: int, time: float) -> int:
    watch = table.watches[seat]
    if watch and watch.since <= time < watch.since + WATCH:
        return watch.target
    glance = int((time - _offset(seat)) // GLANCE)
    digest = blake2b(f"{table.gaze_seed} {seat} {glance}".encode(), digest_size=4).digest()
    player = int(int.from_bytes(digest) / 2**32 / GLANCE_AT_PLAYER)
    return (seat + 1 + player) % 4 if player < 3 else seat


def glances(table: Table, seat: int, start: float, end: float) -> list[tuple[float, int]]:
    """Each (time, target) at which the seat's eyes settle between two times, starting with `start`."""
    first = int((start - _offset(seat)) // GLANCE) + 1
    turns = [(first + step) * GLANCE + _offset(seat) for step in range(int((end - start) / GLANCE) + 1)]
    if watch := table.watches[seat]:
        turns += [watch.since, watch.since + WATCH]
    times = [start, *sorted(time for time in turns if start < time < end)]
    return [(time, looks_at(table, seat, time)) for time in times]


def start_watching(table: Table, seat: int, target: int, time: float) -> Table:
    if not table.rules.senas:
        raise TableRefusedError(TableRefusal.SENAS_OFF)
    if target not in rivals_of(seat):
        raise TableRefusedError(TableRefusal.NOT_A_RIVAL)
    last = table.watches[seat]
    if last and time < last.since + WATCH + REST:
        raise TableRefusedError(TableRefusal.EYES_RESTING)
    return replace(table, watches=(*table.watches[:seat], Watch(target, time), *table.watches[seat + 1 :]))


def _offset(seat: int) -> float:
    """Keeps the four faces from turning together."""
    return seat * GLANCE / 4
