"""Entering a club's tournament from its list of members, with no typing and no link."""

from collections.abc import Collection

from rooms.clubs.models import Member
from rooms.common.handover import Approver
from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.services import entries, identity, partners, roster
from rooms.tournaments.services.access import Actor, hold


def add(
    tournament_id: int, player_id: int, member_ids: Collection[int], *, as_pair: bool, agreed: str = ""
) -> None:
    """An organiser's ticks. After the draw only a new pair can enter."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        _require_member(actor)
        members = _chosen(tournament, member_ids)
        if not members:
            raise RefusedError(refusals.NONE_TICKED)
        if not as_pair:
            actor.require_no_draw()
            entered = set(tournament.entrants.playing().values_list("member", flat=True))
            entered |= {one.pk for one in roster.with_namesakes(tournament)}
            entries.enter(tournament, [[one.name] for one in members if one.pk not in entered])
        elif len(members) != 2:
            raise RefusedError(refusals.TICK_TWO, number=len(members))
        elif tournament.drawn:
            for member in members:
                _require_free(tournament, member)
            entries.add_rows(actor, [[one.name for one in members]], agreed)
        else:
            _pair_up(tournament, *members)


def sign_up(tournament_id: int, player_id: int, partner_id: int | None = None) -> None:
    """A member's "I'm in". If they are in already, it brings their entry to this browser."""
    with hold(tournament_id, player_id) as actor:
        tournament, me = actor.tournament, _require_member(actor)
        if actor.entrant and actor.entrant.member_id not in (None, me.pk):
            raise RefusedError(refusals.ENTERED_AS, name=actor.entrant.shown)
        entry = roster.recognise(tournament, me)
        if entry:
            identity.pass_entry(entry, player_id, Approver.ONESELF)
        elif not tournament.takes_entries:
            raise RefusedError(refusals.SIGN_UP_CLOSED)
        if partner_id and partner_id != me.pk:
            actor.require_no_draw()
            entries.require_choice_of_partner(tournament)
            _pair_up(tournament, me, *_chosen(tournament, [partner_id]))
        elif entry is None:
            _require_free(tournament, me)
            entries.enter(tournament, [[me.name]])


def _pair_up(tournament: Tournament, first: Member, second: Member) -> None:
    """Either may be entered alone already."""
    found = {one: roster.recognise(tournament, one) for one in (first, second)}
    entered: list[Entrant] = [one for one in found.values() if one]
    missing = [one.name for one, entry in found.items() if entry is None]
    for member in (one for one, entry in found.items() if entry is None):
        _require_free(tournament, member)
    if not entered:
        entries.enter(tournament, [missing])
        return
    pair = entered[0].pair
    if entered[-1].pair == pair and not missing:
        return
    if pair.entrants.playing().count() > 1:
        raise RefusedError(refusals.HAS_PARTNER, name=entered[0].shown)
    if missing:
        entries.complete(pair, missing[0])
    else:
        partners.join(pair, entered[1])


def _require_free(tournament: Tournament, member: Member) -> None:
    if entry := roster.entry_of(tournament, member):
        raise RefusedError(refusals.MEMBER_ENTERED, member=member.shown, name=entry.shown)
    if member in roster.with_namesakes(tournament):
        raise RefusedError(roster.NAMESAKES, name=member.shown)


def _require_member(actor: Actor) -> Member:
    if me := roster.member_with(actor.tournament, actor.player_id):
        return me
    raise RefusedError(refusals.MEMBERS_ONLY)


def _chosen(tournament: Tournament, member_ids: Collection[int]) -> list[Member]:
    members = list(roster.members_of(tournament).filter(pk__in=member_ids).order_by("folded"))
    if len(members) != len(set(member_ids)):
        raise RefusedError(refusals.MEMBER_GONE)
    return members
