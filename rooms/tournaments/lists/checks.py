"""What can be wrong with names once they are told apart, and which of them the tournament has."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from accounts import text
from rooms.tournaments.limits import NAME_LENGTH
from rooms.tournaments.lists.records import Doubt, Entered, ListLine

Key = tuple[str, ...]


def folded(name: str) -> str:
    """Equal for two spellings of one name."""
    return " ".join(text.folded(text.one_line(name)).split())


def key_of(names: Iterable[str]) -> Key:
    """Equal for two writings of one entry, whoever comes first."""
    return tuple(sorted(map(folded, names)))


def checked(
    lines: Sequence[ListLine], entered: Sequence[Entered] = (), *, drawn: bool = False
) -> tuple[ListLine, ...]:
    """Two people may share a name, so only a whole entry can repeat."""
    keys, known = [key_of(line.names) for line in lines], [set(_keys_of(one)) for one in entered]
    taken, listed = set[Key]().union(*known), set(keys)
    alone = {folded(one.names[0]): one.names for one in entered if len(one.names) == 1 and not one.team}
    missing = [one for one, own in zip(entered, known, strict=True) if own.isdisjoint(listed)]
    is_pasted_again = 2 * len(missing) < len(entered)
    dropped = {folded(name): one.names for one in missing if is_pasted_again for name in one.names}
    seen, result = set[Key](), []
    for line, key in zip(lines, keys, strict=True):
        doubt, about = line.doubt, line.about
        if fault := _fault_in(line.names):
            doubt = fault
        elif key in seen:
            doubt, about = Doubt.REPEATED, line.names
        elif key in taken:
            doubt = Doubt.ALREADY_ENTERED
        elif len(key) == 1:
            doubt = Doubt.NO_PARTNER if drawn and not line.team else doubt
        elif waiting := [alone.pop(name) for name in key if name in alone]:
            doubt, about = Doubt.COMPLETES, waiting[0]
        elif former := [dropped[name] for name in key if name in dropped]:
            doubt, about = Doubt.MAY_BE_A_CHANGE, former[0]
        seen.add(key)
        result.append(replace(line, doubt=doubt, about=about))
    return tuple(result)


def _keys_of(entered: Entered) -> Iterator[Key]:
    """Every line that would mean this entry, or one of its players."""
    names = key_of((*entered.names, *entered.former))
    yield from combinations(names, 2)
    yield from combinations(names, 1)
    if entered.team:
        yield key_of([entered.team])


def _fault_in(names: Sequence[str]) -> Doubt | None:
    if not names or not all(any(map(str.isalpha, name)) for name in names):
        return Doubt.BAD_NAME
    return Doubt.LONG_NAME if max(map(len, names)) > NAME_LENGTH else None
