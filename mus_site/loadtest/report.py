"""What a load test measured, as figures and as a table."""

from collections.abc import Mapping, Sequence
from math import ceil
from statistics import fmean

from django.core.management import CommandError
from msgspec import Struct
from rich.table import Table

from mus_site.loadtest.ledger import Balance
from mus_site.loadtest.tables import Measurements

Figures = dict[str, float | str | None]


class Timing(Struct, frozen=True):
    tally: Measurements
    cpu_seconds: float
    seconds: float
    #: Those stored in that time.
    calls: int
    balance: Balance = Balance()


def figures_of(game: Timing, relay: Timing, kb_per_socket: Sequence[float]) -> Figures:
    """`kb_per_socket` is after play, and then after the churn if there was one."""
    if not (game.calls and game.tally.delays and relay.tally.delays):
        raise CommandError("No call was completed in that time. Try more --seconds or --tables.")
    cpu, relay_cpu = (1000 * one.cpu_seconds / one.calls for one in (game, relay))
    p99, relay_p99 = (percentile_ms(one.tally.waits, 99) for one in (game, relay))
    seats = len(game.tally.updates) / len(game.tally.delays)
    figures: Figures = {
        "calls": game.calls,
        "calls_per_second": game.calls / game.seconds,
        "cpu_share": game.cpu_seconds / game.seconds,
        "cpu_ms_per_call": cpu,
        "relay_cpu_ms_per_call": relay_cpu,
        # The system counts CPU in ticks, and a very short run may not use one.
        "cpu_ratio": cpu / relay_cpu if relay_cpu else None,
        "p50_ms": percentile_ms(game.tally.waits, 50),
        "relay_p50_ms": percentile_ms(relay.tally.waits, 50),
        "p99_ms": p99,
        "relay_p99_ms": relay_p99,
        "p99_ratio": p99 / relay_p99,
        "max_ms": percentile_ms(game.tally.waits, 100),
        "kb_per_socket": kb_per_socket[0],
        "kb_per_socket_after_churn": kb_per_socket[1] if kb_per_socket[1:] else None,
        "bytes_per_update": round(fmean(game.tally.updates)),
        "bytes_per_seat_and_call": round(game.tally.received / seats / game.calls),
    }
    return _rounded(figures | mishaps(game.tally, game.balance))


def beside(quiet: Timing, case: Timing, details: Figures) -> Figures:
    """The tables' figures during a case, and then the case's own."""
    waits = case.tally.waits
    p99 = percentile_ms(waits, 99) if waits else None
    figures: Figures = {
        "calls": case.calls,
        "p50_ms": percentile_ms(waits, 50) if waits else None,
        "p99_ms": p99,
        "p99_to_quiet": p99 / percentile_ms(quiet.tally.waits, 99) if p99 and quiet.tally.waits else None,
        "max_ms": percentile_ms(waits, 100) if waits else None,
        "cpu_ms_per_call": 1000 * case.cpu_seconds / case.calls if case.calls else None,
    }
    return _rounded(figures | mishaps(case.tally, case.balance) | details)


def mishaps(tally: Measurements, balance: Balance) -> Figures:
    return {
        "lost": balance.missing + balance.surplus,
        "missing": balance.missing,
        "surplus": balance.surplus,
        "clock_calls": balance.by_the_clock,
        "unanswered": tally.unanswered,
        "refused": tally.refused,
        "disconnected": tally.disconnected,
    }


def _rounded(figures: Figures) -> Figures:
    return {key: round(value, 2) if isinstance(value, float) else value for key, value in figures.items()}


def percentile_ms(seconds: Sequence[float], percent: int) -> float:
    return 1000 * sorted(seconds)[ceil(len(seconds) * percent / 100) - 1]


def table_of(figures: Figures) -> Table:
    title = f"{figures['tables']} tables, {figures['calls']} calls in {figures['seconds']} s"
    if figures.get("flush_ms"):
        title += f", with a {figures['flush_ms']} ms flush"
    table = Table("", "Mus", "Bare relay", "Ratio", title=title)
    rows = {
        "CPU for a call, ms": ("cpu_ms_per_call", "relay_cpu_ms_per_call", "cpu_ratio"),
        "To the last seat, median ms": ("p50_ms", "relay_p50_ms"),
        "To the last seat, p99 ms": ("p99_ms", "relay_p99_ms", "p99_ratio"),
        "To the last seat, slowest ms": ("max_ms",),
        "All pages connected, s": ("all_in_s",),
        "Memory for a socket, KB": ("kb_per_socket",),
        "The same after the churn": ("kb_per_socket_after_churn",),
        "Bytes in an update": ("bytes_per_update",),
        "Calls lost": ("lost",),
        "Calls unanswered": ("unanswered",),
        "Sockets disconnected": ("disconnected",),
    }
    for label, keys in rows.items():
        if figures.get(keys[0]) is not None:
            table.add_row(label, *("" if figures[key] is None else str(figures[key]) for key in keys))
    return table


def table_of_cases(quiet: Figures, cases: Mapping[str, Figures]) -> Table:
    """Under each case's row go its other figures, but for those that are 0."""
    columns = {"p50_ms": "Median ms", "p99_ms": "p99 ms", "p99_to_quiet": "÷ quiet", "max_ms": "Slowest ms"}
    table = Table("Beside", title="The tables' calls", show_lines=True)
    for heading in columns.values():
        table.add_column(heading, no_wrap=True)
    table.add_row("nothing", *(str(quiet.get(key, "")) for key in columns))
    for name, figures in cases.items():
        others = [
            f"[dim]{key} {'-' if value is None else value}[/dim]"
            for key, value in figures.items()
            if key not in columns and value != 0
        ]
        table.add_row("\n".join([name, *others]), *(str(figures[key] or "") for key in columns))
    return table
