"""What a load test measured, as figures and as a table."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean

from django.core.management import CommandError
from msgspec import Struct
from rich.table import Table

from mus_site.loadtest.tables import Tally

Figures = dict[str, float | str | None]


class Timing(Struct, frozen=True):
    tally: Tally
    cpu_seconds: float
    seconds: float
    #: Stored in that time: all calls, and those of people.
    calls: int
    peoples_calls: int


def figures_of(game: Timing, relay: Timing, kb_per_socket: Sequence[float]) -> Figures:
    """`kb_per_socket` is after play, and then after the churn if there was one."""
    if not (game.calls and game.tally.delays and relay.tally.delays):
        raise CommandError("No call was completed in that time. Try more --seconds or --tables.")
    cpu, relay_cpu = (1000 * one.cpu_seconds / one.calls for one in (game, relay))
    p99, relay_p99 = (percentile_ms(one.tally.delays, 99) for one in (game, relay))
    seats = len(game.tally.updates) / len(game.tally.delays)
    figures = {
        "calls": game.calls,
        "calls_per_second": game.calls / game.seconds,
        "cpu_share": game.cpu_seconds / game.seconds,
        "cpu_ms_per_call": cpu,
        "relay_cpu_ms_per_call": relay_cpu,
        # The system counts CPU in ticks, and a very short run may not use one.
        "cpu_ratio": cpu / relay_cpu if relay_cpu else None,
        "p50_ms": percentile_ms(game.tally.delays, 50),
        "relay_p50_ms": percentile_ms(relay.tally.delays, 50),
        "p99_ms": p99,
        "relay_p99_ms": relay_p99,
        "p99_ratio": p99 / relay_p99,
        "kb_per_socket": kb_per_socket[0],
        "kb_per_socket_after_churn": kb_per_socket[1] if kb_per_socket[1:] else None,
        "bytes_per_update": round(fmean(game.tally.updates)),
        "bytes_per_seat_and_call": round(game.tally.received / seats / game.calls),
        # Either way round: stored but not seen by all, or seen by all but not stored.
        "lost": abs(game.peoples_calls - len(game.tally.delays)),
        "unanswered": game.tally.unanswered,
        "refused": game.tally.refused,
        "disconnected": game.tally.disconnected,
    }
    return {key: value and round(value, 2) for key, value in figures.items()}


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]


def table_of(figures: Figures) -> Table:
    title = f"{figures['tables']} tables, {figures['calls']} calls in {figures['seconds']} s"
    table = Table("", "Mus", "Bare relay", "Ratio", title=title)
    rows = {
        "CPU for a call, ms": ("cpu_ms_per_call", "relay_cpu_ms_per_call", "cpu_ratio"),
        "To the last seat, median ms": ("p50_ms", "relay_p50_ms"),
        "To the last seat, p99 ms": ("p99_ms", "relay_p99_ms", "p99_ratio"),
        "Memory for a socket, KB": ("kb_per_socket",),
        "The same after the churn": ("kb_per_socket_after_churn",),
        "Bytes in an update": ("bytes_per_update",),
        "Calls lost": ("lost",),
        "Calls unanswered": ("unanswered",),
        "Sockets disconnected": ("disconnected",),
    }
    for label, keys in rows.items():
        if figures[keys[0]] is not None:
            table.add_row(label, *("" if figures[key] is None else str(figures[key]) for key in keys))
    return table
