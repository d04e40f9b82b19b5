"""What the arena's commands share: argument checks, the progress bar and Markdown tables."""

from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, Progress


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number of 1 or more")
    return int(text)


def natural(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a whole number of 0 or more")
    return int(text)


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Draws on standard error, and gives the function that moves the bar on."""
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task(escape(label), total=total))


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def table_head(*headings: str) -> str:
    """The first two lines of a Markdown table."""
    return f"{row(*headings)}\n{'|---' * len(headings)}|"
