"""Hints, and the way into and out of the guided game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from accounts.guests import acting_player, known_player
from accounts.models import Player
from games import services, store
from games.bots import Level
from games.engine.calls import IllegalCallError, Kind
from games.models import Hand
from games.runtime.worker_views import is_too_late, run_in_worker
from games.runtime.workers import BusyError
from games.state import lesson as script
from games.state.characters import lineup_at
from games.state.purpose import Purpose
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Setup
from games.study.advice import Advice, advise
from games.table.refusals import REFUSALS
from rooms import limits as room_limits
from rooms.common import rates, workers
from rooms.common.refusals import BUSY, TOO_FAST
from rooms.learn import limits
from rooms.learn.screens import wording
from rooms.models import Room
from rooms.realtime.channel_layer import announce_change
from rooms.services import membership
from rooms.terms.setup import remembered_setup

LESSON = Setup(script.RULES, Level.EASY, purpose=Purpose.LESSON)


def _busy(request: HttpRequest) -> HttpResponse:
    return _no_hint(request, BUSY, BUSY.status)


@run_in_worker(workers.hints, _busy)
@require_POST
def hint(request: HttpRequest, match_id: int) -> HttpResponse:
    player = known_player(request)
    if player is None or not _at_own_table(player, match_id):
        return _no_hint(request, REFUSALS[TableRefusal.NO_HINTS_IN_COMPANY], 403)
    if not rates.spend(limits.HINTS, player.pk):
        return _no_hint(request, TOO_FAST, TOO_FAST.status)
    prompt, table = request.POST.get("prompt", ""), store.load(match_id)
    try:
        seat = services.seat_to_advise(table, player.pk, prompt)
        view = table.view(seat)
        advice = workers.hints.run(advise, view, lineup_at(table), may_defer=table.may_defer(seat))
        if is_too_late(request):
            return _busy(request)
        # Only now, so that a hint that fails or comes too late costs no achievement.
        services.take_hint(match_id, player.pk, prompt)
    except (IllegalCallError, TableRefusedError) as error:
        return _no_hint(request, REFUSALS[error.refusal], 409)
    except BusyError:
        return _busy(request)
    taken = Hand.objects.filter(match_id=match_id).values_list("hints", flat=True)
    context = {
        "button": _button(advice),
        "cards": advice.call.cards,
        "hint": wording.hint_for(view, advice),
        "first": sum(map(len, taken)) == 1,
    }
    return render(request, "learn/_hint.html", context)


@require_POST
def wake(request: HttpRequest, match_id: int) -> HttpResponse:
    """A table that offers hints asks for this, so that the first does not wait for a process to start."""
    if (player := known_player(request)) and _at_own_table(player, match_id):
        workers.hints.wake()
    return HttpResponse(status=204)


@require_POST
def lesson(request: HttpRequest) -> HttpResponse:
    rates.charge(room_limits.NEW_ROOMS, request)
    return redirect(_table_for(acting_player(request), LESSON))


@require_POST
def after_lesson(request: HttpRequest) -> HttpResponse:
    """A beginner's first match is at Easy; anyone else keeps their own settings."""
    rates.charge(room_limits.NEW_ROOMS, request)
    player = acting_player(request)
    setup = remembered_setup(player).solo if player.last_setup else Setup(level=Level.EASY)
    return HttpResponseClientRedirect(_table_for(player, setup).get_absolute_url())


def _at_own_table(player: Player, match_id: int) -> bool:
    rooms = Room.objects.open().filter(solo=True, members__player=player, match__lesson=False)
    return match_id in rooms.values_list("match", flat=True)


def _button(advice: Advice) -> str:
    if advice.defers:
        return "defer"
    return advice.call.kind if advice.call.kind is Kind.DESCARTE else advice.call.words


def _table_for(player: Player, setup: Setup) -> Room:
    """An unfinished match is resumed, never given up."""
    room = membership.own_table(player, lesson=setup.lesson)
    if room is None or room.match is None or room.match.ended_at:
        room = membership.play_computer(player, setup)
        announce_change(room.pk)
    return room


def _no_hint(request: HttpRequest, why: object, status: int) -> HttpResponse:
    """htmx shows only what comes with a 200."""
    shown = 200 if getattr(request, "htmx", False) else status
    return render(request, "learn/_hint.html", {"refusal": why}, status=shown)
