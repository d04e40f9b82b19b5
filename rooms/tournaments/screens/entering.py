"""What a visitor is offered in order to enter, or to find a partner."""

from msgspec import Struct

from rooms.clubs.models import Member
from rooms.tournaments.models import Entrant
from rooms.tournaments.services import entries, roster
from rooms.tournaments.services.access import Actor


class MemberOffer(Struct, frozen=True):
    """Only a member is shown the club's names."""

    me: Member
    #: Their entry, if another browser has it.
    elsewhere: Entrant | None
    not_entered: list[Member]
    #: Those not entered, and those entered alone.
    partners: list[Member]


def offer_to(actor: Actor) -> MemberOffer | None:
    tournament = actor.tournament
    if tournament.finished_at or not (me := roster.member_with(tournament, actor.player_id)):
        return None
    not_entered = roster.not_entered(tournament)
    alone = roster.members_of(tournament).filter(entries__in=entries.without_partner(tournament))
    free = [*not_entered, *(() if actor.entrant else alone)]
    partners = sorted((one for one in free if one != me), key=lambda one: one.folded)
    return MemberOffer(me, None if actor.entrant else roster.entry_of(tournament, me), not_entered, partners)
