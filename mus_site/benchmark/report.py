"""A case's figures at both sizes, and the two targets."""

from collections.abc import Sequence

from msgspec import Struct

from games.lab.arena.console import row, table_head
from mus_site.benchmark.run import Cost

MOST_CPU_MS = 50
#: A case may outgrow its weight by this factor, or by this many milliseconds, before that counts.
LEEWAY, NOISE_MS = 1.5, 5


class Line(Struct, frozen=True):
    case: str
    usual: Cost
    large: Cost

    @property
    def is_slow(self) -> bool:
        return self.usual.cpu_ms > MOST_CPU_MS

    @property
    def outgrows(self) -> bool:
        """Whether its time grows faster than what it shows."""
        shown = max(1, self.large.weight.plain / max(1, self.usual.weight.plain))
        fair = self.usual.cpu_ms * shown
        return self.large.cpu_ms > max(fair * LEEWAY, fair + NOISE_MS)

    @property
    def misses(self) -> list[str]:
        return [word for word, missed in (("slow", self.is_slow), ("grows", self.outgrows)) if missed]


def table_of(lines: Sequence[Line]) -> str:
    """The slowest at the usual size first. Each figure is followed by the same at ten times the size."""
    rows = [table_head("Case", "CPU ms", "×10", "Queries", "×10", "kB", "×10", "Gzipped", "×10", "Misses")]
    for line in sorted(lines, key=lambda one: -one.usual.cpu_ms):
        figures = zip(_figures(line.usual), _figures(line.large), strict=True)
        rows.append(row(line.case, *(one for both in figures for one in both), ", ".join(line.misses)))
    return "\n".join(rows)


def _figures(cost: Cost) -> tuple[str, ...]:
    weights = (f"{size / 1000:.1f}" for size in (cost.weight.plain, cost.weight.compressed))
    return f"{cost.cpu_ms:.1f}", str(cost.queries), *weights
