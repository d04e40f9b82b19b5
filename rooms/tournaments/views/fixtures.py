"""One match: its result, its time and table, and the way to its online table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.guests import acting_player
from games.engine.match import Length
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError
from rooms.scorekeeper.offers import key_in
from rooms.terms.line import rules_line
from rooms.tournaments import refusals
from rooms.tournaments.formats.records import Fixture, Result
from rooms.tournaments.formats.results import BOTH_ABSENT, to_win, walkover
from rooms.tournaments.forms import MoveForm, ScoreForm, checked, on_the_clock_of
from rooms.tournaments.models import Arrangement, Tournament
from rooms.tournaments.screens.board import Board
from rooms.tournaments.services import claims, club, online, results, schedule, score_keys
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views import outbox, scorekeeper
from rooms.tournaments.views.access import CAME_BY, Context, done, page, player_id, sent


def _save(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    """The same for a player who confirms, since that is saying the same score."""
    key = key_in(request)
    score_keys.require_free(actor.tournament, fixture_id, key)
    result = _typed_result(request, actor, actor.fixture(fixture_id))
    if actor.organiser:
        response = _decide(request, actor, fixture_id, result)
    else:
        agreed, as_of = request.POST.get("agreed", ""), outbox.as_of(request)
        settled = results.report(actor.tournament.pk, player_id(request), fixture_id, result, agreed, as_of)
        news = _("The result is saved.") if settled else _("Sent. It counts once the other pair confirms it.")
        response = outbox.done(request, news, actor.tournament.get_absolute_url())
    if key:
        score_keys.note(actor.tournament, fixture_id, key)
    return response


def _typed_result(request: HttpRequest, actor: Actor, fixture: Fixture) -> Result:
    form = ScoreForm([side.name for side in Board(actor.tournament).line(fixture).sides], request.POST)
    if form.not_games:
        in_vacas = actor.tournament.terms_of(fixture).rules.length is Length.PARTIDA
        wanted = refusals.WANTS_VACAS if in_vacas else refusals.WANTS_GAMES
        cause = wanted % {"usual": to_win(actor.contest, fixture)}
        raise RefusedError("%(pairs)s: %(cause)s", pairs=", ".join(form.not_games), cause=cause)
    return Result(**checked(form))


def _walkover(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    fixture, winner = actor.fixture(fixture_id), number_in(request, "winner")
    if winner not in (fixture.a, fixture.b):
        raise RefusedError(refusals.NOT_FOUND)
    return _decide(request, actor, fixture_id, walkover(actor.contest, fixture, winner))


def _turn_down(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    claims.turn_down(actor.tournament.pk, player_id(request), fixture_id, number_in(request, "winner"))
    return done(request, _("The claim is turned down, and the match stays open."))


def _leave_waiting(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    claims.turn_down(actor.tournament.pk, player_id(request), fixture_id, number_in(request, "winner"))
    return done(request, _("The match stays open."), reverse("organise", args=[actor.tournament.code]))


def _start_grace(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    schedule.start_now(actor.tournament.pk, player_id(request), fixture_id)
    return done(request, _("The grace period has begun."), reverse("organise", args=[actor.tournament.code]))


def _both_absent(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    return _decide(request, actor, fixture_id, BOTH_ABSENT)


def _clear(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    return _decide(request, actor, fixture_id, None)


def _decide(request: HttpRequest, actor: Actor, fixture_id: int, result: Result | None) -> HttpResponse:
    seen, agreed = request.POST.get("seen", ""), request.POST.get("agreed", "")
    results.decide(
        actor.tournament.pk, player_id(request), fixture_id, result, seen, agreed, outbox.as_of(request)
    )
    news = _("The result is saved.") if result else _("The match is open again.")
    return outbox.done(request, news, reverse("organise", args=[actor.tournament.code]))


def _move(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    with on_the_clock_of(actor.tournament):
        values = checked(MoveForm(request.POST))
    schedule.move_fixture(
        actor.tournament.pk, player_id(request), fixture_id, **values, agreed=request.POST.get("agreed", "")
    )
    return done(request, _("Saved."))


def _go_to_table(request: HttpRequest, actor: Actor, fixture_id: int) -> HttpResponse:
    room = online.go_to_table(actor.tournament, acting_player(request), fixture_id)
    if not actor.entrant:
        request.session[CAME_BY] = actor.tournament.code
    return redirect(room)


_ACTIONS = {
    "save": _save,
    "walkover": _walkover,
    "turn-down": _turn_down,
    "leave-waiting": _leave_waiting,
    "start-grace": _start_grace,
    "both-absent": _both_absent,
    "clear": _clear,
    "move": _move,
    "table": _go_to_table,
    "keep-score": scorekeeper.keep_score,
}


@page("fixture", _ACTIONS)
def fixture(request: HttpRequest, actor: Actor, board: Board, fixture_id: int) -> Context:
    found, tournament = actor.fixture(fixture_id), actor.tournament
    line, rules = board.line(found), tournament.terms_of(found).rules
    score = found.result or (None if line.is_disputed else line.proposal)
    initial = {"games_a": score.games_a, "games_b": score.games_b} if score else {}
    initial |= {name: request.GET[name] for name in ScoreForm.base_fields if name in request.GET}  # type: ignore[misc]
    own, key = board.arrangements.get(fixture_id) or Arrangement(), key_in(request)
    reports = (
        line.mine and found.is_open and not line.being_played and tournament.venue != Tournament.Venue.ONLINE
    )
    return {
        "line": line,
        "terms": rules_line(rules),
        "in_vacas": rules.length is Length.PARTIDA,
        "may_type": not (found.void or line.withdrawal) and (actor.organiser or reports),
        "form": ScoreForm([side.name for side in line.sides], sent(request, "save"), initial=initial),
        "outside_club": actor.organiser and tournament.club_id and not club.member_acting(actor),
        "seen": results.token_of(found.result),
        # Once they have been told that the key is another fixture's, the form is an ordinary one.
        "key": "" if request.POST and score_keys.is_of_another(tournament, fixture_id, key) else key,
        "move": MoveForm(
            sent(request, "move"),
            initial={"starts_at": own.starts_at, "table": schedule.table_shown(tournament, found, own)},
        ),
    }
