"""An entry passes to another browser: by its pair's link, or along with its member's name in the club."""

from django.db.models import Q

from rooms.clubs.models import Member
from rooms.common.handover import Approver, Handover, Scope, hand_over
from rooms.tournaments.models import Entrant, Event, Tournament
from rooms.tournaments.services import naming, roster, tables
from rooms.tournaments.services.access import Actor


def pass_entry(entrant: Entrant, player_id: int, approver: Approver) -> None:
    """Call with the tournament locked, for a browser that has no other entry in it."""
    if entrant.player_id != player_id:
        hand_over(
            Handover(
                scope=Scope.TOURNAMENT,
                scope_id=entrant.tournament_id,
                old_id=entrant.player_id,
                new_id=player_id,
                approver=approver,
                person_id=entrant.pk,
            )
        )


def move_entry(handover: Handover) -> None:
    """Its seat at a fixture's table follows, unless the cards are dealt: then the partner must approve."""
    tournament = Tournament.objects.get(pk=handover.scope_id)
    entrant = tournament.entrants.get(pk=handover.person_id or 0)
    if handover.old_id and tournament.drawn and not tournament.finished_at:
        Actor(tournament).log(Event.Kind.NEW_BROWSER, about=entrant)
    entrant.player_id = handover.new_id
    entrant.save(update_fields=["player"])
    naming.lend_to_profile(entrant, handover.new_id)
    tables.tell_pair(entrant.pair)


def follow_name(handover: Handover) -> None:
    """A name in a club takes along its entries and its organiser's roles, in that club's tournaments."""
    member, old_id, new_id = Member.objects.get(pk=handover.person_id or 0), handover.old_id, handover.new_id
    theirs = Q(entrants__member=member) | Q(entrants__player=old_id or 0) | Q(organisers__players=old_id or 0)
    for tournament in roster.each_locked(handover.scope_id, theirs):
        for organiser in tournament.organisers.filter(players=old_id or 0):
            organiser.players.remove(old_id or 0)
            organiser.players.add(new_id)
        tournament.entrants.filter(replaced=True, member=member).update(player=new_id)
        playing = tournament.entrants.playing()
        # Whoever has the old browser is not this person any more, and the new one is nobody else.
        for borrowed in playing.filter(player__in=(old_id, new_id), member__status=Member.Status.ACTIVE):
            if borrowed.member_id != member.pk:
                release(borrowed)
        found = [*playing.filter(member=member), *playing.filter(player__in=(old_id, new_id))]
        if found:
            pass_entry(roster.keep_one(tournament, found, member), new_id, handover.approver)


def release(entrant: Entrant) -> None:
    """Its browser is not its person. A member's entry goes back to the member's own browser."""
    tournament, member, browser = entrant.tournament, entrant.member, entrant.player_id
    entrant.player = None
    if member and member.player_id == browser and member.folded != entrant.folded:
        # It was that member's only because their browser had taken it.
        entrant.member = member = None
    entrant.save(update_fields=["member", "player"])
    if member and member.is_active:
        roster.keep_one(tournament, [entrant], member)
    else:
        roster.link(tournament, [entrant], strict=False)
    tables.tell_pair(entrant.pair)
