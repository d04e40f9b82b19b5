"""What can be wrong with names once they are told apart."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from accounts import text
from accounts.models import NAME_LENGTH
from rooms.tournaments.lists.records import Doubt, ListLine


def folded(name: str) -> str:
    """Equal for two names of the same player."""
    return " ".join(text.folded(text.one_line(name)).split())


def check_names(
    rows: Sequence[tuple[int, Sequence[str]]], *, singles: bool = False, entered: Collection[str] = ()
) -> tuple[ListLine, ...]:
    """Checks rows as the organiser corrected them. Nothing is split, and empty rows are dropped."""
    tidy = ((number, tuple(filter(None, map(text.one_line, names)))) for number, names in rows)
    lines = (ListLine(number, " / ".join(names), names) for number, names in tidy if names)
    return tuple(checked(lines, singles=singles, entered=entered))


def checked(lines: Iterable[ListLine], *, singles: bool, entered: Collection[str]) -> Iterator[ListLine]:
    """A line that is in doubt already keeps that doubt, since only the others can be found again later."""
    wanted = 1 if singles else 2
    taken = set(map(folded, entered))
    first_seen: dict[str, int] = {}
    for line in lines:
        faults = [line] if line.doubt else []
        if len(line.names) != wanted:
            faults.append(
                replace(line, doubt=Doubt.ONE_NAME if len(line.names) < wanted else Doubt.AMBIGUOUS)
            )
        for name in line.names:
            key = folded(name)
            if not any(map(str.isalpha, name)):
                faults.append(replace(line, doubt=Doubt.BAD_NAME, about=name))
            elif len(name) > NAME_LENGTH:
                faults.append(replace(line, doubt=Doubt.LONG_NAME, about=name))
            elif key in taken:
                faults.append(replace(line, doubt=Doubt.ALREADY_ENTERED, about=name))
            elif key in first_seen:
                other = None if first_seen[key] == line.number else first_seen[key]
                faults.append(replace(line, doubt=Doubt.REPEATED, about=name, other_line=other))
            first_seen.setdefault(key, line.number)
        yield faults[0] if faults else line
