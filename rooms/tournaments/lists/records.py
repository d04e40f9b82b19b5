"""What was understood of a list."""

from enum import StrEnum

from msgspec import Struct


class Each(StrEnum):
    """What each line of a list is."""

    PAIR = "pair"
    TEAM = "team"
    PLAYER = "player"


class Doubt(StrEnum):
    #: Among pairs: a player without a partner, or a team.
    ONE_NAME = "one_name"
    #: It splits in several ways, has too many names, or has words that may be no part of a name.
    AMBIGUOUS = "ambiguous"
    #: It gives a partner to someone who is entered alone.
    COMPLETES = "completes"
    #: It shares a name with an entry that a list, pasted again, no longer has.
    MAY_BE_A_CHANGE = "may_be_a_change"
    ALREADY_ENTERED = "already_entered"
    # The rest cannot be entered as they stand.
    #: An earlier line has the whole of it.
    REPEATED = "repeated"
    LONG_NAME = "long_name"
    #: It has no letter.
    BAD_NAME = "bad_name"
    #: One player, after the draw.
    NO_PARTNER = "no_partner"


_FAULTS = frozenset((Doubt.REPEATED, Doubt.LONG_NAME, Doubt.BAD_NAME, Doubt.NO_PARTNER))


class ListLine(Struct, frozen=True):
    #: In the pasted text, from 1. Entries that were on one line share it.
    number: int
    text: str
    names: tuple[str, ...]
    doubt: Doubt | None = None
    #: The names concerned, if the doubt is about some.
    about: tuple[str, ...] = ()
    #: Its one name is a team's.
    team: bool = False
    #: The number that the list gives it, or in a list with none its line's.
    label: str = ""

    @property
    def is_faulty(self) -> bool:
        return self.doubt in _FAULTS


class Entered(Struct, frozen=True):
    """A pair that the tournament has, or a player who is alone."""

    names: tuple[str, ...]
    team: str = ""
    #: Those whose places substitutes have taken.
    former: tuple[str, ...] = ()


class Reading(Struct, frozen=True):
    lines: tuple[ListLine, ...]
    #: Titles, headers, notes, reserves and empty places. Those that may be entries have names.
    skipped: tuple[ListLine, ...]
    each: Each = Each.PAIR
    #: `each` is only the likeliest.
    asks: bool = False
