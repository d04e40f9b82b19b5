"""Entering a tournament, and leaving it before the draw."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from django.db.models import Count
from msgspec import Struct

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import MOST_PAIRS
from rooms.tournaments.lists import folded
from rooms.tournaments.models import Entrant, Event, Pair, Tournament, new_secret
from rooms.tournaments.services import consent, naming, progress, roster
from rooms.tournaments.services.access import Actor, hold


class Team(Struct, frozen=True):
    name: str


#: A pair's two names, a team, or before the draw a single player's name.
Row = Sequence[str] | Team


def sign_up(tournament_id: int, player_id: int, name: str, partner: str = "") -> None:
    with hold(tournament_id, player_id) as actor:
        tournament = actor.tournament
        if actor.entrant:
            if actor.entrant.folded == folded(name):
                return
            raise RefusedError(refusals.ENTERED_AS, name=actor.entrant.shown)
        if not tournament.takes_entries:
            raise RefusedError(refusals.SIGN_UP_CLOSED)
        with_partner = partner.strip() and tournament.partners_are_chosen
        names = [name, partner] if with_partner else [name]
        naming.require_new(tournament, names)
        enter(tournament, [names], player_id)


def add_rows(actor: Actor, rows: Sequence[Row], agreed: str) -> list[Entrant]:
    """An organiser's, with the tournament locked. After the draw they are late entries."""
    entrants = enter(actor.tournament, rows)
    if actor.tournament.drawn:
        require_partners(actor.tournament)
        _draw_in(actor, list(dict.fromkeys(one.pair_id for one in entrants)), agreed)
    return entrants


def add_partner(tournament_id: int, player_id: int, pair_id: int, name: str) -> None:
    with hold(tournament_id, player_id) as actor:
        pair = actor.pair(pair_id)
        if not actor.organiser:
            require_choice_of_partner(actor.tournament)
        complete(pair, name)


def require_choice_of_partner(tournament: Tournament) -> None:
    if not tournament.partners_are_chosen:
        by_lot = tournament.sign_up == Tournament.SignUp.SINGLES
        raise RefusedError(refusals.PARTNERS_BY_LOT if by_lot else refusals.SIGN_UP_CLOSED)


def complete(pair: Pair, name: str, player_id: int | None = None) -> Entrant:
    """Call with the tournament locked."""
    if pair.entrants.playing().count() > 1:
        raise RefusedError(refusals.PAIR_COMPLETE)
    partner = naming.named(Entrant(tournament=pair.tournament, pair=pair), name)
    naming.require_own_place(partner)
    partner.save()
    _introduce(pair.tournament, [partner], player_id)
    return partner


def remove(tournament_id: int, player_id: int, first: int, last: int) -> None:
    """The pairs with those ids and any between them. One that has entered since the page was shown stays."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        actor.require_no_draw()
        actor.tournament.pairs.filter(pk__range=(first, last)).delete()


def leave(tournament_id: int, player_id: int) -> None:
    """A partner stays, unless they are only a name and may have been entered by whoever leaves."""
    with hold(tournament_id, player_id) as actor:
        actor.require_no_draw()
        if actor.entrant:
            pair = actor.entrant.pair
            actor.entrant.delete()
            if any(stays_alone(actor.tournament, one) for one in pair.entrants.playing()):
                renew_link(pair)
            else:
                pair.delete()


def stays_alone(tournament: Tournament, partner: Entrant) -> bool:
    return bool(partner.player_id or partner.member_id) or not tournament.partners_are_chosen


def renew_link(pair: Pair) -> None:
    for entrant in pair.entrants.all():
        Entrant.objects.filter(pk=entrant.pk).update(secret=new_secret())


def without_partner(tournament: Tournament) -> list[Entrant]:
    playing = tournament.entrants.playing()
    alone = playing.order_by().values("pair").annotate(size=Count("pk")).filter(size=1)
    return list(playing.filter(pair__in=alone.values("pair")))


def require_partners(tournament: Tournament) -> None:
    if alone := without_partner(tournament):
        raise RefusedError(refusals.NO_PARTNER, names=", ".join(one.shown for one in alone))


def pairs_expected(tournament: Tournament) -> int:
    """Single players and a club's members will be paired with each other. Any other awaits a partner."""
    pairs = tournament.pairs.count()
    if tournament.partners_are_chosen and not tournament.club_id:
        return pairs
    alone = len(without_partner(tournament))
    return pairs - alone + ceil(alone / 2)


def enter(tournament: Tournament, rows: Sequence[Row], player_id: int | None = None) -> list[Entrant]:
    """Call with the tournament locked. The first name is that of `player_id`, if there is one."""
    teams = [naming.checked(row.name) if isinstance(row, Team) else "" for row in rows]
    pairs = Pair.objects.bulk_create([Pair(tournament=tournament, team=team) for team in teams])
    entrants = []
    for pair, row in zip(pairs, rows, strict=True):
        new = partial(Entrant, tournament=tournament, pair=pair)
        if isinstance(row, Team):
            entrants += [naming.after_team(new(), pair.team, number) for number in (1, 2)]
        else:
            entrants += [naming.named(new(), name) for name in row]
    Entrant.objects.bulk_create(entrants)
    _introduce(tournament, entrants, player_id)
    return entrants


def _introduce(tournament: Tournament, entrants: list[Entrant], player_id: int | None) -> None:
    if player_id:
        entrants[0].player_id = player_id
        entrants[0].save(update_fields=["player"])
        naming.lend_to_profile(entrants[0], player_id)
    roster.link(tournament, entrants)
    require_room(tournament)


def require_room(tournament: Tournament) -> None:
    if pairs_expected(tournament) > MOST_PAIRS:
        raise RefusedError(refusals.FULL, limit=MOST_PAIRS)


def _draw_in(actor: Actor, pair_ids: Sequence[int], agreed: str) -> None:
    contest = contests.enter_late(actor.contest, *pair_ids)
    for pair_id in pair_ids:
        actor.log(Event.Kind.LATE_ENTRY, pair=pair_id)
    consent.require(actor, contest, agreed, only_losses=True)
    progress.move_on(actor, contest)
