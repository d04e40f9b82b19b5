"""Which member of the club an entry is. It is settled when a name is entered, and then only followed."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from rooms.clubs.models import Member, MemberQuerySet
from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.models import Entrant, Event, Tournament
from rooms.tournaments.services import tables
from rooms.tournaments.services.access import lock

NAMESAKES = _(
    "More than one %(name)s is entered. For the club’s member to count, they open their pair’s link, "
    "or the organiser gives the others a surname."
)


def members_of(tournament: Tournament) -> MemberQuerySet:
    """None once the club has closed, or has none of the organisers in it."""
    active = active_members(tournament)
    if tournament.club_id and active.filter(player__organising__tournament=tournament).exists():
        return active
    return active.none()


def active_members(tournament: Tournament) -> MemberQuerySet:
    return Member.objects.active().filter(club=tournament.club_id, club__closed=False)


def member_with(tournament: Tournament, player_id: int | None) -> Member | None:
    return members_of(tournament).filter(player=player_id).first() if player_id else None


def not_entered(tournament: Tournament) -> list[Member]:
    entered = tournament.entrants.playing().exclude(member=None).values("member")
    return list(members_of(tournament).exclude(pk__in=entered).order_by("folded"))


def entry_of(tournament: Tournament, member: Member | None) -> Entrant | None:
    return tournament.entrants.playing().filter(member=member).first() if member else None


def with_namesakes(tournament: Tournament) -> list[Member]:
    """The members who are not entered, but may be any of several entries that have their name."""
    if not tournament.club_id:
        return []
    names = Counter(tournament.entrants.playing().filter(member=None).values_list("folded", flat=True))
    return [one for one in not_entered(tournament) if names[one.folded] > 1]


def link(tournament: Tournament, entrants: Iterable[Entrant], *, strict: bool = True) -> None:
    """Points each to the member whose browser it has, or else whose name, and lends it their browser.

    A name that several have is nobody's. A member who is entered already has a namesake, or if entered under
    another name is refused, or without `strict` passed over.
    """
    if not (members := list(members_of(tournament))):
        return
    by_player = {one.player_id: one for one in members if one.player_id}
    playing = list(tournament.entrants.playing())
    names = Counter(one.folded for one in playing if not one.member_id and one.player_id not in by_player)
    by_name = {one.folded: one for one in members if names[one.folded] == 1}
    entered = {one.member_id: one for one in playing if one.member_id}
    browsers = {one.player_id for one in playing}
    for entrant in sorted(entrants, key=lambda one: one.player_id not in by_player):
        member = by_player.get(entrant.player_id or 0) or by_name.get(entrant.folded)
        if entrant.member_id or member is None:
            continue
        if member.pk in entered:
            if strict and (entrant.player_id in by_player or entered[member.pk].folded != entrant.folded):
                raise RefusedError(
                    refusals.MEMBER_ENTERED, member=member.shown, name=entered[member.pk].shown
                )
            continue
        entrant.member, entered[member.pk] = member, entrant
        if entrant.player_id is None and member.player_id not in browsers:
            entrant.player_id = member.player_id
        entrant.save(update_fields=["member", "player"])


def link_afresh(tournament: Tournament) -> None:
    """After its club has been changed."""
    tournament.entrants.update(member=None)
    link(tournament, tournament.entrants.playing(), strict=False)


def welcome(member: Member) -> None:
    """Someone who was entered as an outsider is a member from now on. Call with the club locked."""
    theirs = Q(entrants__member=member) | Q(entrants__folded=member.folded)
    if member.player_id:
        theirs |= Q(entrants__player=member.player_id)
    for tournament in each_locked(member.club_id, theirs & Q(finished_at=None)):
        recognise(tournament, member)


def recognise(tournament: Tournament, member: Member) -> Entrant | None:
    """Their one entry: by the pointer or their browser, or else the only one of their name, if it is free."""
    playing = tournament.entrants.playing()
    free = playing.exclude(member__status=Member.Status.ACTIVE)
    found = [*playing.filter(member=member), *free.filter(player=member.player_id or 0)]
    if not found and len(namesakes := list(free.filter(folded=member.folded))) == 1:
        found = [one for one in namesakes if one.player_id is None]
    return keep_one(tournament, found, member) if found else None


def follow_merge(kept: Member, gone: Member) -> None:
    """Call with the club locked."""
    for tournament in each_locked(kept.club_id, Q(entrants__member=gone)):
        both = [one for member in (kept, gone) if (one := entry_of(tournament, member))]
        if both:
            keep_one(tournament, both, kept)
        tournament.entrants.filter(member=gone).update(member=kept)


def keep_one(tournament: Tournament, entrants: list[Entrant], member: Member) -> Entrant:
    """Of one person's entries the first with a partner stays. After the draw the others are just names."""
    kept, *others = sorted(dict.fromkeys(entrants), key=lambda one: one.pair.entrants.playing().count() < 2)
    browsers = [one.player_id for one in (kept, *others) if one.player_id]
    for other in others:
        if tournament.drawn:
            Entrant.objects.filter(pk=other.pk).update(member=None, player=None)
            tables.tell_pair(other.pair)
        else:
            take_out(other)
    if browsers:
        kept.player_id = member.player_id if member.player_id in browsers else browsers[0]
    elif not tournament.entrants.playing().filter(player=member.player_id or 0).exists():
        kept.player_id = member.player_id
    kept.member = member
    kept.save(update_fields=["member", "player"])
    tables.tell_pair(kept.pair)
    return kept


def forget_member(member: Member) -> None:
    """Also the entries that another browser has, or none. Call with the club locked."""
    for tournament in each_locked(member.club_id, Q(entrants__member=member)):
        for entrant in tournament.entrants.filter(member=member):
            if entrant.player_id != member.player_id:
                forget(entrant)


def forget(entrant: Entrant) -> None:
    """Their player is being deleted. After the draw the entry stays, without a name."""
    entrant.events.filter(kind=Event.Kind.RENAMED).delete()
    if entrant.tournament.drawn:
        Entrant.objects.filter(pk=entrant.pk).update(
            player=None, member=None, name="", folded="", unnamed=False
        )
        tables.tell_pair(entrant.pair)
    else:
        take_out(entrant)


def take_out(entrant: Entrant) -> None:
    """Before the draw. Their partner stays."""
    pair = entrant.pair
    entrant.delete()
    if not pair.entrants.playing().exists():
        pair.delete()


def each_locked(club_id: int, which: Q) -> Iterator[Tournament]:
    """Call with the club locked: its transaction keeps these locks too."""
    for tournament_id in sorted(
        set(Tournament.objects.filter(which, club=club_id).values_list("pk", flat=True))
    ):
        with lock(tournament_id) as tournament:
            locked = tournament
        yield locked
