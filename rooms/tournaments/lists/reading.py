"""Reads each line in the light of the whole list."""

import re
from collections.abc import Sequence

from accounts.text import one_line
from rooms.tournaments.lists import words
from rooms.tournaments.lists.checks import checked
from rooms.tournaments.lists.columns import Row, rows_in
from rooms.tournaments.lists.given_names import is_a_person, share_of_people
from rooms.tournaments.lists.joiners import Guess, is_joined, without_asides
from rooms.tournaments.lists.pairs import Guesses, pairs_in, parted_at_a_first_name
from rooms.tournaments.lists.players import one_person_a_line, players_in
from rooms.tournaments.lists.records import Doubt, Each, Entered, ListLine, Reading
from rooms.tournaments.lists.titles import entries_among, has_other_words, is_capitalised, without_remark

# Not the stop of an initial or of “Jr.”.
_FULL_STOP = re.compile(r"(?<=\w{3})\.+$")
_CAPITALS = re.compile(r"\b[A-ZÑÁÉÍÓÚ]{3,}\b")


def read_list(
    text: str, each: Each | None = None, entered: Sequence[Entered] = (), *, drawn: bool = False
) -> Reading:
    """Without `each` it takes the likeliest. `entered` is what the tournament has already."""
    rows = _numbered_alike(list(rows_in(text)))
    entries = _without_usual_asides(entries_among(rows))
    pairs = pairs_in(entries)
    chosen, asks = (each, False) if each else _likeliest(entries, pairs)
    if chosen is Each.PLAYER:
        guesses = list(players_in(entries))
    elif chosen is Each.TEAM:
        guesses = [(row, _as_a_team(row, guess)) for row, guess in pairs]
    else:
        guesses = _parted(pairs, asked_for=each is not None)
    capitalised = is_capitalised(entries)
    lines = [(row, _line(row, guess, chosen, capitalised)) for row, guess in guesses]
    read = {number for row, _guess in guesses for number in (row.number, row.last)}
    skipped = [ListLine(row.number, row.text, (), label=row.label) for row in rows if row.number not in read]
    skipped += [line for row, line in lines if row.left_out]
    return Reading(
        checked([line for row, line in lines if not row.left_out], entered, drawn=drawn),
        tuple(sorted(skipped, key=lambda line: line.number)),
        chosen,
        asks,
    )


def _numbered_alike(rows: list[Row]) -> list[Row]:
    """A list with no numbers of its own goes by its lines."""
    return rows if any(row.label for row in rows) else [row._replace(label=str(row.number)) for row in rows]


def _without_usual_asides(rows: list[Row]) -> list[Row]:
    """What many lines have in brackets is a town or a club."""
    rows = [row._replace(cells=tuple(map(_players_in_brackets, row.cells))) for row in rows]
    bare = [row._replace(cells=tuple(map(_without_town, row.cells))) for row in rows]
    changed = sum(a.cells != b.cells for a, b in zip(rows, bare, strict=True))
    return bare if changed > max(1, len(rows) / 3) else rows


def _without_town(cell: str) -> str:
    """One in brackets, or in capitals after a pair that has none."""
    text = without_asides(cell)
    town = _CAPITALS.search(text)
    pair = text[: town.start()].strip() if town and text[town.start() :].isupper() else ""
    return pair if is_joined(pair) and pair.split()[-1].istitle() else text


def _players_in_brackets(cell: str) -> str:
    """As in “Los Tigres (Ana y Luis)”."""
    team, _bracket, inside = cell.removesuffix(")").partition("(")
    return inside if is_joined(inside) and is_a_person(inside) and not is_a_person(team) else cell


def _likeliest(rows: Sequence[Row], pairs: Guesses) -> tuple[Each, bool]:
    """And whether to ask."""
    if one_person_a_line(rows):
        return Each.PLAYER, True
    if rows and all(row.of_teams for row in rows):
        alone = [row.cells[0] for row, guess in pairs if not all(map(is_a_person, guess.names))]
    else:
        alone = [guess.names[0] for _row, guess in _parted(pairs, asked_for=False) if len(guess.names) == 1]
    if len(alone) <= max(1, len(pairs) / 2):
        return Each.PAIR, False
    if share_of_people(alone) >= 1 / 2:
        return Each.PLAYER, True
    return Each.TEAM, not (rows[0].of_teams or any(map(words.is_a_team, alone)))


def _parted(pairs: Guesses, *, asked_for: bool) -> Guesses:
    """Where most lines have nothing but a space between their two players."""
    alone = [guess.names[0] for _row, guess in pairs if len(guess.names) == 1]
    halves = {text: parted_at_a_first_name(text, eagerly=asked_for) for text in alone}
    if sum(len(halves[text]) == 2 for text in alone) <= max(1, len(pairs) / 2):
        return pairs
    return [(row, Guess(halves[one.names[0]]) if len(one.names) == 1 else one) for row, one in pairs]


def _as_a_team(row: Row, guess: Guess) -> Guess:
    """“Sol y Sombra” is one name among teams, but “Ana y Luis” is still two."""
    if len(guess.names) == 2 and all(map(is_a_person, guess.names)):
        return guess
    return Guess((", ".join(row.cells),) if row.delimiter == "," and not row.headed else row.cells[:1])


def _line(row: Row, guess: Guess, each: Each, capitalised: bool) -> ListLine:
    names = tuple(filter(None, (_FULL_STOP.sub("", one_line(name)) for name in guess.names)))
    if each is Each.TEAM and len(names) == 1:
        doubt = Doubt.AMBIGUOUS if row.suspect else None
        return ListLine(row.number, row.text, names, doubt, team=True, label=row.label)
    odd = any(has_other_words(name, capitalised=capitalised) for name in names)
    doubt = None if guess.sure and not row.suspect and not odd else Doubt.AMBIGUOUS
    team = each is Each.PAIR and len(guess.names) == len(names) == 1 and _is_a_team(names[0])
    if not team:
        names = tuple(filter(None, map(without_remark, names))) or names
    if each is Each.PAIR and len(names) == 1:
        doubt = Doubt.ONE_NAME
    return ListLine(row.number, row.text, names, doubt, team=team, label=row.label)


def _is_a_team(name: str) -> bool:
    return words.is_a_team(name) or (" " in without_remark(name) and not is_a_person(name))
