"""The one way to say that a browser is now a person whom a room, a club or a tournament already knows.

Only who approves differs. Each app attaches what it moves, and none of them moves a profile.
"""

from collections import defaultdict
from collections.abc import Callable
from enum import Enum, StrEnum, auto
from functools import partial

from django.db import transaction
from msgspec import Struct


class Scope(StrEnum):
    ROOM = "room"
    CLUB = "club"
    TOURNAMENT = "tournament"


class Approver(StrEnum):
    ADMIN = "admin"
    PERSONAL_LINK = "personal_link"
    #: Two of a club's members, with no admin objecting in time.
    MEMBERS = "members"
    #: Someone at the table, or the room's host.
    PLAYER = "player"
    ORGANISER = "organiser"
    PAIR_LINK = "pair_link"
    #: The browser had this place before, and has come back for it.
    ONESELF = "oneself"


class Stage(Enum):
    """When a move runs. The stages keep the order of locks."""

    #: The scope's own rows, such as the name in a club.
    OWN = auto()
    #: In the same transaction, what is locked after the scope, such as a club's tournaments.
    DEPENDENT = auto()
    #: What is locked before the scope, such as a club's rooms. It cannot refuse the handover.
    AFTER_COMMIT = auto()


class Handover(Struct, frozen=True, kw_only=True):
    scope: Scope
    #: The id of the room, club or tournament.
    scope_id: int
    #: Player ids. There is no old one for a name that had no browser.
    old_id: int | None
    new_id: int
    approver: Approver
    #: The scope's own id for the person, where it has one: a club's member, or a tournament's entrant.
    person_id: int | None = None


Move = Callable[[Handover], None]

_moves: defaultdict[tuple[Scope, Stage], list[Move]] = defaultdict(list)


def moves(scope: Scope, stage: Stage) -> Callable[[Move], Move]:
    """Attaches a function to every handover in `scope`. It must load with the receivers."""

    def attach(move: Move) -> Move:
        _moves[scope, stage].append(move)
        return move

    return attach


@transaction.atomic
def hand_over(handover: Handover) -> None:
    """Call once it is approved, with the scope locked. A move that raises undoes the others."""
    for move in (*_moves[handover.scope, Stage.OWN], *_moves[handover.scope, Stage.DEPENDENT]):
        move(handover)
    for move in _moves[handover.scope, Stage.AFTER_COMMIT]:
        transaction.on_commit(partial(move, handover))
