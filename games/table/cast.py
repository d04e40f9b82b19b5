"""Who is at the table, as one viewer would name them."""

import re
from collections.abc import Iterable, Sequence

from django.utils.translation import pgettext
from msgspec import Struct

from accounts.models import FORMER_PLAYER
from accounts.text import folded, isolated
from games.engine.seats import pair_of
from games.state.computers import computer_name
from games.state.namesakes import guest_number
from games.state.table import Chair, Departure, Person
from games.table.wording import gettext as _

_I_SOUND = re.compile("h?i(?![aeou])")


def name_of(who: Person | Chair) -> str:
    """Safe to put in any sentence."""
    if isinstance(who, Chair):
        return name_of(who.person) if who.person else computer_name(who)
    if who.id == FORMER_PLAYER:
        name = _("A former player")
    else:
        name = isolated(who.name) or _("Guest %(number)s") % {"number": guest_number(who)}
    return f"{name}\u00a0({who.namesake})" if who.namesake else name


def pair_name(first: Person | Chair, second: Person | Chair) -> str:
    return both(name_of(first), name_of(second))


def both(first: str, second: str) -> str:
    names = {"first": first, "second": second}
    if _I_SOUND.match(folded(second)):
        # Translators: Spanish says "Ane e Iker".
        return pgettext("before the sound of i", "%(first)s and %(second)s") % names
    return _("%(first)s and %(second)s") % names


def seats_of_deleted(
    dealt_to: Sequence[int | None], departures: Iterable[Departure], last_hand: int
) -> set[int]:
    """Deleting a player empties their chair, but it was no computer that finished the match in it."""
    vacated = {gone.seat for gone in departures if gone.hand == last_hand}
    return {seat for seat, player in enumerate(dealt_to) if player == FORMER_PLAYER} - vacated


class Sides(Struct, frozen=True):
    """A player's pair is "us". A watcher has none, and gets the `chairs` to name the pairs by."""

    us: int | None
    chairs: tuple[Chair, ...] = ()

    @property
    def near(self) -> int:
        """The pair drawn first, and at the bottom."""
        return self.us or 0

    def name(self, pair: int) -> str:
        if self.us is not None:
            return _("Us") if pair == self.us else _("Them")
        if self.chairs:
            return pair_name(self.chairs[pair], self.chairs[pair + 2])
        return _("pair %(number)s") % {"number": pair}

    def gain(self, pair: int, amount: int) -> str:
        if self.us is None:
            return _("%(amount)s to %(pair)s") % {"amount": amount, "pair": self.name(pair)}
        return (_("%(amount)s to us") if pair == self.us else _("%(amount)s to them")) % {"amount": amount}

    def game_won(self, pair: int, by_ordago: bool = False) -> str:
        if by_ordago:
            return _("%(won)s by órdago") % {"won": self.game_won(pair)}
        if self.us is None:
            return _("The game goes to %(pair)s") % {"pair": self.name(pair)}
        return _("We win the game") if pair == self.us else _("They win the game")


class Cast(Struct, frozen=True):
    """With no `chairs`, as for a bare hand record, seats go by their numbers."""

    viewer: int | None
    chairs: tuple[Chair, ...] = ()

    @property
    def sides(self) -> Sides:
        return Sides(None, self.chairs) if self.viewer is None else Sides(pair_of(self.viewer))

    def name(self, seat: int) -> str:
        if seat == self.viewer:
            return _("You")
        return name_of(self.chairs[seat]) if self.chairs else _("Seat %(number)s") % {"number": seat}
