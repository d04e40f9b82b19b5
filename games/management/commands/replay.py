import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import nullcontext
from io import BufferedReader
from pathlib import Path
from typing import Any, cast

from django.core.management import BaseCommand, CommandError

from games.engine.hand import Hand
from games.engine.record import RecordError, RefusedCallError, replay
from games.engine.record_file import numbered_lines, parse_line
from games.table.cast import Cast
from games.table.narration import tell


class Command(BaseCommand):
    help = "Referee hand records, one JSON object a line. Exits with 1 if a line is not a record."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="the records; - for standard input")
        parser.add_argument(
            "--json", dest="as_json", action="store_true", help="print one JSON line a record"
        )

    def handle(self, *args: Any, file: str, as_json: bool, **options: Any) -> None:
        all_records, empty = True, True
        for number, line in _lines_of(file):
            hand, verdict = _referee(number, line)
            all_records, empty = all_records and hand is not None, False
            self.stdout.write(json.dumps(verdict) if as_json else _in_words(number, hand, verdict))
            # A program at the other end of a pipe may wait for this before it writes the next.
            self.stdout.flush()
        if empty:
            self.stderr.write("There are no records to referee: the input is empty.")
        if not all_records:
            raise SystemExit(1)


def _lines_of(file: str) -> Iterator[tuple[int, str]]:
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            yield from numbered_lines(cast(BufferedReader, stream))
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None


def _referee(number: int, line: str) -> tuple[Hand | None, dict[str, Any]]:
    try:
        hand = replay(parse_line(line))
    except RecordError as error:
        return None, {"error": f"line {number}: {error}"}
    except RefusedCallError as refused:
        return refused.hand, {"refused": refused.index, "reason": str(refused)}
    return hand, {"score": list(hand.score), "winner": hand.winner, "to_act": sorted(hand.to_act)}


def _in_words(number: int, hand: Hand | None, verdict: dict[str, Any]) -> str:
    if hand is None:
        return f"Not a record: {verdict['error']}\n\n"
    deal = hand.deal
    lines = [f"Seat {seat} is dealt {' '.join(cards)}" for seat, cards in enumerate(deal.hands)]
    lines += filter(None, tell(hand.events, deal.variant, Cast(None)))
    if "refused" in verdict:
        lines.append(f"Call {verdict['refused']} (counting from 0) is refused: {verdict['reason']}")
    elif hand.to_act:
        lines.append(f"To speak: seat {' and seat '.join(map(str, verdict['to_act']))}")
    lines.append(f"Score: {hand.score[0]}-{hand.score[1]}")
    terms = ", ".join([f"{deal.reyes} reyes", *deal.variant.rules_in_force])
    heading = f"Line {number}: {terms}, to {deal.target}, from {deal.score[0]}-{deal.score[1]}"
    return "\n  ".join([heading, *lines]) + "\n\n"
