"""Results that are typed: by an organiser, or by one pair and confirmed by the other."""

from django.db.models import Max, Q
from django.utils import timezone
from msgspec.structs import replace

from rooms.common.refusals import RefusedError
from rooms.tournaments import refusals
from rooms.tournaments.formats import contest as contests
from rooms.tournaments.formats.records import Ending, Fixture, Result
from rooms.tournaments.formats.results import BOTH_ABSENT, to_win
from rooms.tournaments.models import Arrangement, Event, Tournament
from rooms.tournaments.services import club, consent, progress, tables
from rooms.tournaments.services.access import Actor, hold

#: The events that give a fixture its result, or take it away.
SET_A_RESULT = (
    *(Event.Kind.ENTERED, Event.Kind.CONFIRMED, Event.Kind.CORRECTED, Event.Kind.CLEARED),
    *(Event.Kind.PLAYED_ONLINE, Event.Kind.CLAIMED, Event.Kind.LEFT_TABLE),
)


def token_of(result: Result | None) -> str:
    """What a form says of the result that it showed."""
    return f"{result.games_a}-{result.games_b}-{result.ending}" if result else ""


def decide(
    tournament_id: int,
    player_id: int,
    fixture_id: int,
    result: Result | None,
    seen: str = "",
    agreed: str = "",
    as_of: float | None = None,
) -> None:
    """An organiser enters, corrects or clears a result. `as_of` is when their page was made."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        fixture = actor.fixture(fixture_id)
        if fixture.result == result:
            return
        if token_of(fixture.result) != seen or _changed_since(actor, fixture, as_of):
            raise RefusedError(refusals.CHANGED_MEANWHILE)
        after = contests.record(actor.contest, fixture.id, result)
        twin = club.doubtful_twin(actor, replace(fixture, result=result))
        usual = _usual_score(actor, fixture, result)
        consent.require(
            actor, after, agreed, meant=fixture, usual_score=usual, twin_day=twin.played_on if twin else None
        )
        kind = Event.Kind.CORRECTED if fixture.result else Event.Kind.ENTERED
        actor.log(kind if result else Event.Kind.CLEARED, fixture, result=result, former=fixture.result)
        progress.move_on(actor, after)
        if twin and agreed.endswith(consent.SAME_MATCH):
            club.replace_twin(actor.tournament, fixture, twin)


def report(
    tournament_id: int,
    player_id: int,
    fixture_id: int,
    result: Result,
    agreed: str = "",
    as_of: float | None = None,
) -> bool:
    """A player says how their match ended. True once both pairs have said the same."""
    with hold(tournament_id, player_id) as actor:
        tournament, fixture = actor.tournament, actor.fixture(fixture_id)
        if not actor.plays_in(fixture):
            raise RefusedError(refusals.NOT_YOUR_PAIR)
        if fixture.result == result:
            return True
        if not fixture.is_open:
            raise RefusedError(refusals.DECIDED)
        if tournament.venue == Tournament.Venue.ONLINE:
            raise RefusedError(refusals.ONLINE_ONLY)
        if fixture.id in consent.being_played(tournament):
            raise RefusedError(refusals.BEING_PLAYED)
        after = contests.record(actor.contest, fixture.id, result)
        if consent.needs_an_organiser(actor, after):
            raise RefusedError(refusals.UPSETS_LATER_ROUNDS)
        games, as_player = [result.games_a, result.games_b], Actor(tournament, entrant=actor.entrant)
        arrangement, _created = tournament.arrangements.get_or_create(fixture=fixture.id)
        ours, theirs = _scores_sent(arrangement, actor.pair_id)
        if games == ours:
            return False
        if _changed_since(actor, fixture, as_of):
            raise RefusedError(refusals.CHANGED_MEANWHILE)
        if games != theirs:
            consent.ask(consent.ConsentRequest(usual_score=_usual_score(actor, fixture, result)), agreed)
            arrangement.proposal, arrangement.proposed_by_id = games, actor.pair_id
            arrangement.disputed = theirs
            arrangement.save()
            as_player.log(Event.Kind.PROPOSED, fixture, result=result, disputes=theirs)
            tables.tell_fixture(tournament, fixture.id)
            return False
        decided = replace(fixture, result=result)
        twin, closed = club.doubtful_twin(actor, decided), club.closed_seasons(actor, [decided])
        consent.ask(
            consent.ConsentRequest(closed_seasons=closed, twin_day=twin.played_on if twin else None), agreed
        )
        as_player.log(Event.Kind.CONFIRMED, fixture, result=result)
        progress.move_on(actor, after)
        if twin and agreed.endswith(consent.SAME_MATCH):
            club.replace_twin(tournament, fixture, twin)
        return True


def close_round(tournament_id: int, player_id: int, number: int, agreed: str) -> None:
    """Past its deadline, both pairs lose each match that is not played, being played, reported or claimed."""
    with hold(tournament_id, player_id, organiser=True) as actor:
        tournament, after = actor.tournament, actor.contest
        if not tournament.rounds.filter(number=number, deadline__lt=timezone.now()).exists():
            raise RefusedError(refusals.NOT_OVERDUE)
        spared = consent.reported(tournament) | consent.being_played(tournament)
        spared.update(tournament.claims.values_list("fixture", flat=True))
        for fixture in actor.contest.fixtures:
            if fixture.round == number and fixture.is_open and fixture.id not in spared:
                after = contests.record(after, fixture.id, BOTH_ABSENT)
                actor.log(Event.Kind.ENTERED, fixture, result=BOTH_ABSENT)
        consent.require(actor, after, agreed)
        progress.move_on(actor, after)


def _scores_sent(arrangement: Arrangement, pair_id: int | None) -> tuple[list[int] | None, list[int] | None]:
    """The one that the pair stands by, and its rivals'."""
    if arrangement.proposed_by_id is None:
        return None, None
    if arrangement.proposed_by_id == pair_id:
        return arrangement.proposal, arrangement.disputed
    return arrangement.disputed, arrangement.proposal


def _changed_since(actor: Actor, fixture: Fixture, as_of: float | None) -> bool:
    """A phone with no signal sends a result late, or twice, and that must not undo a newer word."""
    if as_of is None:
        return False
    newer_word = Q(kind__in=SET_A_RESULT)
    if not actor.organiser:
        newer_word |= Q(kind=Event.Kind.PROPOSED, by_entrant__pair=actor.pair_id)
    latest = actor.tournament.events.filter(newer_word, fixture=fixture.id).aggregate(at=Max("at"))["at"]
    return latest is not None and latest.timestamp() > as_of


def _usual_score(actor: Actor, fixture: Fixture, result: Result | None) -> int | None:
    """A match may be cut short when the bar closes, but more often the score is a slip."""
    usual = to_win(actor.contest, fixture)
    played = result and result.ending is Ending.PLAYED
    return usual if result and played and max(result.games_a, result.games_b) != usual else None
