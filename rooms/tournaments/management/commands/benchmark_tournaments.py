from argparse import ArgumentParser
from statistics import mean, quantiles
from typing import Any

from django.core.management import BaseCommand, CommandError

from rooms.tournaments import benchmark
from rooms.tournaments.formats.errors import FormatError
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Format, Plan

MOMENTS = {"at the draw": 0, "a quarter gone": 0.25, "half gone": 0.5, "three quarters gone": 0.75}


class Command(BaseCommand):
    help = "Simulate evenings in each format: how long they last, and how near the estimate comes."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, default in (("pairs", 16), ("tables", 6), ("evenings", 200), ("seed", 1)):
            parser.add_argument(f"--{name}", type=int, default=default, help="default: %(default)s")

    def handle(self, *args: Any, pairs: int, tables: int, evenings: int, seed: int, **options: Any) -> None:
        if tables < 1 or evenings < 2:
            raise CommandError("It needs at least one table and two evenings.")
        seeds = range(seed * evenings, (seed + 1) * evenings)
        for format in Format:
            try:
                flowing, paper = (
                    [benchmark.play(Plan(format=format), pairs, hall, one) for one in seeds]
                    for hall in (Hall(tables=tables), Hall(tables=tables, by_rounds=True))
                )
            except FormatError as error:
                raise CommandError(f"{pairs} pairs cannot play {format}: {error.problem}") from None
            quick, slow = (mean(one.seconds for one in some) / 60 for some in (flowing, paper))
            self.stdout.write(
                f"{format}: {quick:.0f} min as pairs come free, {slow:.0f} round by round: "
                f"{slow - quick:.0f} min sooner ({1 - quick / slow:.0%})"
            )
            self._report("as pairs come free", flowing)
            self._report("round by round", paper)

    def _report(self, name: str, evenings: list[benchmark.Evening]) -> None:
        self.stdout.write(f"  The estimate's error in minutes, {name}:")
        for moment, share in MOMENTS.items():
            errors = [one.error_at(share) / 60 for one in evenings]
            sizes = list(map(abs, errors))
            self.stdout.write(
                f"    {moment}: mean {mean(sizes):.0f}, nine in ten within {quantiles(sizes, n=10)[-1]:.0f}, "
                f"bias {mean(errors):+.0f}"
            )
