"""Before the draw, two who entered alone join up, and a pair parts."""

from rooms.common.refusals import RefusedError, first_or_refuse
from rooms.tournaments import refusals
from rooms.tournaments.models import Entrant, Pair
from rooms.tournaments.services import entries
from rooms.tournaments.services.access import Actor, hold


def candidates(actor: Actor, pair_id: int) -> list[Entrant]:
    """Those whom the pair's only player could join. A player cannot take one who could never object."""
    tournament = actor.tournament
    if tournament.drawn or not (actor.organiser or tournament.partners_are_chosen):
        return []
    alone = entries.without_partner(tournament)
    if all(one.pair_id != pair_id for one in alone):
        return []
    others = (one for one in alone if one.pair_id != pair_id)
    return [one for one in others if actor.organiser or one.player_id or one.member_id]


def join_up(tournament_id: int, player_id: int, pair_id: int, entrant_id: int) -> None:
    with hold(tournament_id, player_id) as actor:
        pair = _pair_to_change(actor, pair_id)
        other = first_or_refuse(actor.tournament.entrants.playing().filter(pk=entrant_id), refusals.NOT_FOUND)
        if not (actor.organiser or other.player_id or other.member_id):
            raise RefusedError(refusals.ORGANISERS_ONLY)
        join(pair, other)


def join(pair: Pair, other: Entrant) -> None:
    """Call with the tournament locked. A second tap changes nothing."""
    former = other.pair
    if former == pair:
        return
    if pair.entrants.playing().count() > 1:
        raise RefusedError(refusals.PAIR_COMPLETE)
    if former.entrants.playing().count() > 1:
        raise RefusedError(refusals.HAS_PARTNER, name=other.shown)
    Entrant.objects.filter(pk=other.pk).update(pair=pair)
    former.delete()


def part(tournament_id: int, player_id: int, pair_id: int) -> None:
    """Both stay entered, with new links, since each knows the old one. Whoever asks keeps the pair's page."""
    with hold(tournament_id, player_id) as actor:
        pair = _pair_to_change(actor, pair_id)
        _staying, *going = sorted(pair.entrants.playing(), key=lambda one: one != actor.entrant)
        for entrant in going:
            if pair.team:
                raise RefusedError(refusals.TEAM_STAYS)
            entries.renew_link(pair)
            Entrant.objects.filter(pk=entrant.pk).update(pair=actor.tournament.pairs.create())
            entries.require_room(actor.tournament)


def _pair_to_change(actor: Actor, pair_id: int) -> Pair:
    pair = actor.pair(pair_id)
    actor.require_no_draw()
    if not actor.organiser:
        entries.require_choice_of_partner(actor.tournament)
    return pair
