"""Founding a tournament, its settings and terms, and deleting it."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import msgspec
from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import Player
from games.engine.match import Length, Rules
from games.models import Share
from games.state.table import Setup
from rooms.clubs.models import Club
from rooms.common.names import group_name
from rooms.common.refusals import RefusedError
from rooms.terms.setup import read_setup
from rooms.tournaments import limits, refusals
from rooms.tournaments.formats.records import Plan
from rooms.tournaments.models import Event, Tournament
from rooms.tournaments.services import roster, seats, tables
from rooms.tournaments.services.access import hold

_SECOND_TAP = timedelta(seconds=10)


def checked_name(text: str) -> str:
    return group_name(text, limits.NAME_LENGTH, refusals.NO_NAME)


def clubs_open_to(player_id: int | None) -> list[Club]:
    mine = Club.objects.filter(closed=False, members__player=player_id, members__status="active")
    return list(mine.order_by("name", "pk")) if player_id else []


def to_win(rules: Rules) -> int:
    """In the unit of a match's score, which for a partida is vacas."""
    lengths = {Length.GAME: 1, Length.VACA: rules.games_per_vaca, Length.PARTIDA: rules.vacas_per_partida}
    return lengths[rules.length]


@transaction.atomic
def found(player: Player, name: str, plan: Plan, setup: Setup, **options: Any) -> Tournament:
    """`options` are the tournament's other columns."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    values = {"name": checked_name(name), "planned": _json(plan), "setup": _stored(setup), **options}
    running = Tournament.objects.filter(organisers__players=player, finished_at=None)
    if twin := running.filter(created_at__gt=timezone.now() - _SECOND_TAP, revision=0, **values).first():
        return twin
    if running.count() >= limits.RUNNING:
        raise RefusedError(refusals.TOO_MANY, limit=limits.RUNNING)
    _require_member(player.pk, options.get("club_id"))
    tournament = Tournament.objects.create(**values)
    tournament.organisers.create(number=1).players.add(player)
    return tournament


def configure(tournament_id: int, player_id: int, options: Mapping[str, Any]) -> None:
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament = actor.tournament
        changed = {name: value for name, value in options.items() if getattr(tournament, name) != value}
        if "name" in changed:
            changed["name"] = checked_name(changed["name"])
        if "club_id" in changed:
            actor.require_no_draw()
            _require_member(player_id, changed["club_id"])
        start, end = (changed.get(name, getattr(tournament, name)) for name in ("starts_at", "ends_by"))
        if start and end and end <= start:
            raise RefusedError(refusals.END_FIRST)
        if "grace_minutes" in changed and tournament.drawn:
            actor.log(Event.Kind.GRACE_CHANGED, minutes=changed["grace_minutes"])
        Tournament.objects.filter(pk=tournament_id).update(**changed)
        if "club_id" in changed:
            roster.link_afresh(Tournament.objects.get(pk=tournament_id))
        if changed.get("venue") == Tournament.Venue.CARDS:
            tables.retire(list(tournament.fixture_rooms.filter(current=True, match=None)))
        tables.tell(tournament.fixture_rooms.filter(current=True))
        if tournament.drawn and changed:
            seats.reseat(Tournament.objects.get(pk=tournament_id))


def set_plan(tournament_id: int, player_id: int, plan: Plan) -> None:
    with hold(tournament_id, player_id, organiser=True) as actor:
        actor.require_no_draw()
        Tournament.objects.filter(pk=tournament_id).update(planned=_json(plan))


def set_terms(tournament_id: int, player_id: int, setup: Setup | None, *, final: bool) -> None:
    """With None the final is played like the rest. A match that has been dealt keeps its terms."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament, column = actor.tournament, "final_setup" if final else "setup"
        stored = _stored(setup) if setup else None
        if stored == getattr(tournament, column):
            return
        setattr(tournament, column, stored)
        tournament.save(update_fields=[column])
        if tournament.contest:
            tournament.store(replace(tournament.contest, plan=plan_of(tournament)))
            actor.log(Event.Kind.TERMS_CHANGED, final=final, setup=stored or tournament.setup)
            tables.tell_terms(tournament)


def plan_of(tournament: Tournament) -> Plan:
    """With the length of its matches, which the terms decide."""
    usual, final = (read_setup(one or tournament.setup).rules for one in (None, tournament.final_setup))
    return replace(tournament.plan, to_win=to_win(usual), to_win_final=to_win(final))


def delete(tournament_id: int, player_id: int) -> None:
    with hold(tournament_id, player_id) as actor:
        actor.require_founder()
        remove(actor.tournament)


def remove(tournament: Tournament) -> None:
    """Call with it locked. Its matches stay in their players' histories, and in a club's ranking."""
    Share.objects.filter(pk__in=tournament.fixture_rooms.values("replay")).delete()
    tables.close_all(tournament)
    tournament.delete()


def _require_member(player_id: int, club_id: int | None) -> None:
    if club_id is not None and club_id not in [club.pk for club in clubs_open_to(player_id)]:
        raise RefusedError(refusals.NOT_IN_CLUB)


def _stored(setup: Setup) -> Any:
    """Without a turn clock, which would have a computer make a call."""
    return msgspec.json.decode(_json(Setup(setup.rules, calm=setup.calm)))


def _json(value: Plan | Setup) -> str:
    return msgspec.json.encode(value).decode()
