"""A tournament that belongs to a club is seeded by its ratings, and counts for them."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta

from django.utils import timezone

from accounts.zones import day_in
from rooms.clubs import ranking
from rooms.clubs.models import SLOTS, Member, Result
from rooms.clubs.services import events, standings, twins
from rooms.clubs.services.results import Entry
from rooms.tournaments.formats.records import Ending, Fixture
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.services import roster
from rooms.tournaments.services.access import Actor
from stats.ratings import START

#: A tournament may be set up after its first matches were played.
_BEFORE_SETTING_UP = timedelta(days=7)


def members_behind(
    tournament: Tournament, entrants: Iterable[Entrant], *, browsers_only: bool = False
) -> dict[int, int]:
    """Members' ids by entrant, for those who count. With `browsers_only`, only in their own browsers."""
    browsers = dict(roster.members_of(tournament).values_list("pk", "player"))
    return {
        one.pk: one.member_id
        for one in entrants
        if one.member_id is not None
        and one.member_id in browsers
        and (not browsers_only or (one.player_id and one.player_id == browsers[one.member_id]))
    }


def prepare_seeding(tournament_id: int) -> None:
    """Call before locking it."""
    if club_id := Tournament.objects.filter(pk=tournament_id).values_list("club", flat=True).first():
        standings.catch_up_current(club_id)


def seeding(tournament: Tournament) -> list[int]:
    """The pairs with a rated player, best first. Their partner may have the rating that all start with."""
    entrants = list(tournament.entrants.playing()) if tournament.club_id else []
    if not tournament.club or not (members := members_behind(tournament, entrants)):
        return []
    rows = ranking.by_person(standings.current(tournament.club.pk))
    ratings = {row.member_id: row.rating for row in rows if row.played}
    above_start: dict[int, int] = defaultdict(int)
    for one in entrants:
        if members.get(one.pk) in ratings:
            above_start[one.pair_id] += ratings[members[one.pk]] - START
    return sorted(above_start, key=lambda pair_id: -above_start[pair_id])


def member_acting(actor: Actor) -> Member | None:
    """By their browser, in a club that is open."""
    return roster.active_members(actor.tournament).filter(player=actor.player_id or 0).first()


def count(actor: Actor, fixture: Fixture) -> None:
    """Only a match that was played, between four members. What the club has, only a member changes."""
    tournament, games = actor.tournament, _games(fixture)
    if not tournament.club_id:
        return
    if (known := _known(tournament, fixture)) is None:
        if games and (new := _entry(actor, fixture, games)):
            events.add(tournament.club_id, _key_of(tournament, fixture), tournament.name, *new)
    elif member := member_acting(actor):
        if games:
            events.correct(known, games, member)
        else:
            events.take_back(known, member)


def closed_seasons(actor: Actor, fixtures: Iterable[Fixture]) -> tuple[int, ...]:
    """The numbers of those that `count` would change, given the fixtures as they would be."""
    if not actor.tournament.club_id or not member_acting(actor):
        return ()
    games = {_key_of(actor.tournament, one): _games(one) for one in fixtures}
    closed = Result.objects.rated().filter(key__in=games, season__ended_at__isnull=False)
    rows = closed.values_list("key", "games_a", "games_b", "season__number")
    return tuple(sorted({number for key, a, b, number in rows if key and games[key] != (a, b)}))


def doubtful_twin(actor: Actor, fixture: Fixture) -> Result | None:
    """What the club has that may be the match of the fixture, which is given as it would be."""
    tournament, games = actor.tournament, _games(fixture)
    if not (tournament.club and games):
        return None
    if counted := _known(tournament, fixture):
        if not (counted.is_rated and member_acting(actor)):
            return None
        counted.games_a, counted.games_b = games
    elif new := _entry(actor, fixture, games):
        counted = events.draft(tournament.club, new[0])
    else:
        return None
    return twins.doubtful_twin(counted, tournament.created_at.date() - _BEFORE_SETTING_UP)


def replace_twin(tournament: Tournament, fixture: Fixture, twin: Result) -> None:
    """Call once the fixture is counted."""
    if counted := _known(tournament, fixture):
        twins.replace_twin(counted, twin)


def _games(fixture: Fixture) -> tuple[int, int] | None:
    result = fixture.result
    return (result.games_a, result.games_b) if result and result.ending is Ending.PLAYED else None


def _known(tournament: Tournament, fixture: Fixture) -> Result | None:
    return Result.objects.filter(key=_key_of(tournament, fixture)).first()


def _entry(actor: Actor, fixture: Fixture, games: tuple[int, int]) -> tuple[Entry, Member | None] | None:
    """With its author, if the club would take it."""
    tournament = actor.tournament
    entrants = tournament.entrants.playing().filter(pair__in=(fixture.a, fixture.b))
    four = sorted(entrants, key=lambda one: one.pair_id != fixture.a)
    member = member_acting(actor)
    members = members_behind(
        tournament, four, browsers_only=not member and _has_removed_organiser(tournament)
    )
    author = member or _member_entered(actor, members)
    people = tuple(members[one.pk] for one in four if one.pk in members)
    if len(set(people)) != len(SLOTS) or not (author or actor.player_id is None):
        return None
    return Entry(people, games, day_in(tournament.time_zone, timezone.now())), author


def _member_entered(actor: Actor, members: dict[int, int]) -> Member | None:
    """A player may confirm their own match from a browser that the club does not know."""
    known = Member.objects.filter(club=actor.tournament.club_id, player=actor.player_id or 0)
    if actor.organiser or actor.entrant is None or known.exists():
        return None
    return Member.objects.filter(pk=members.get(actor.entrant.pk, 0)).first()


def _has_removed_organiser(tournament: Tournament) -> bool:
    """They hold every pair's link, so a name alone proves nothing."""
    removed = Member.objects.filter(club=tournament.club_id, status=Member.Status.REMOVED)
    return removed.filter(player__organising__tournament=tournament).exists()


def _key_of(tournament: Tournament, fixture: Fixture) -> str:
    return f"tournament-{tournament.pk}-{fixture.id}"
