"""The list of results, and the form that types one in or corrects it."""

import secrets
from collections.abc import Callable
from hashlib import blake2s
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.guests import known_player
from rooms.clubs import limits, refusals
from rooms.clubs.forms import ResultForm
from rooms.clubs.models import SLOTS, Club, Member, Result
from rooms.clubs.screens import result_rows
from rooms.clubs.screens.overview import clubs_of
from rooms.clubs.services import clubs, members, results, tables
from rooms.clubs.services.results import DoubtError, Entry
from rooms.clubs.views.access import for_members, page, player_of, tell
from rooms.common import rates
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, status_of
from rooms.scorekeeper.offers import Offer, is_sent

PAGE_LENGTH = 30
_FROM_SCOREKEEPER = ("games_a", "games_b", "played_on", "key", "name_a", "name_b")


@require_safe
@for_members
def index(request: HttpRequest, me: Member) -> HttpResponse:
    everything = result_rows.latest_first(me.club.results.all())
    shown = Paginator(everything, PAGE_LENGTH).get_page(request.GET.get("page"))
    lines = result_rows.lines_of(everything[max(shown.start_index() - 1, 0) : shown.end_index()])
    return page(request, me, "results", {"page": shown, "lines": lines})


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def add(request: HttpRequest, me: Member) -> HttpResponse:
    if me.club.closed:
        raise RefusedError(refusals.CLOSED)
    offer = Offer.of(request)
    if request.method != "POST" and is_sent(offer.key):
        return render(request, "clubs/send.html", {"sent": True})
    if offer.key and "same_as" in request.POST:
        rates.charge(limits.RESULTS, me.player_id)
        results.note_same_match(me.club_id, player_of(me).pk, number_in(request, "same_as"), offer.key)
        tell(request, _("The match counts once, as the club already had it."))
        return redirect(me.club)

    def save(entry: Entry, sure: bool) -> Result:
        # The same form, filled in with another match after a Back, is another result.
        key = offer.key or _digest((token, me.club_id, entry))
        return results.enter(me.club_id, player_of(me).pk, entry, key, sure=sure)

    token = request.POST.get("token") or secrets.token_hex(16)
    players = _named_players(me.club, offer) if offer.games else {"a1": me.pk}
    initial = {**players, "played_on": clubs.today_for(player_of(me)), **_sent_values(request)}
    return _form(request, me, initial, save, {"token": token, "offer": offer})


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def edit(request: HttpRequest, me: Member, result_id: int) -> HttpResponse:
    result = results.changeable(me, result_id)

    [line] = result_rows.lines_of(Result.objects.filter(pk=result.pk))
    seen = number_in(request, "version") if request.method == "POST" else result.version
    context = {"result": result, "line": line, "version": seen}

    def save(entry: Entry, sure: bool) -> Result:
        # Only now can they be told of another's change, and so only now may the next save replace it.
        context["version"] = result.version
        return results.correct(me.club_id, player_of(me).pk, result.pk, entry, seen, sure=sure)

    return _form(request, me, ResultForm.initial_for(Entry.of(result)), save, context)


@require_POST
@for_members
def void(request: HttpRequest, me: Member, result_id: int) -> HttpResponse:
    rates.charge(limits.RESULTS, me.player_id)
    voiding = not {"restore", "another"} & request.POST.keys()
    another, sure = "another" in request.POST, "sure" in request.POST
    try:
        if another:
            results.count_as_another(me.club_id, player_of(me).pk, result_id, sure=sure)
        else:
            results.set_void(me.club_id, player_of(me).pk, result_id, voiding, sure=sure)
    except DoubtError as doubt:
        [line] = result_rows.lines_of(Result.objects.filter(pk=result_id))
        context = {"line": line, "voiding": voiding, "another": another}
        return page(request, me, "void", context | _question(doubt, me.club), 400)
    tables.tell_tables(me.club)
    tell(request, _("The result is void.") if voiding else _("The result is restored."))
    return redirect(me.club)


def resolve_offer(request: HttpRequest) -> HttpResponse:
    """Leads a match from the scorekeeper to the visitor's club. It always answers, so it is asked last."""
    offer, query = Offer.of(request), urlencode(_sent_values(request))
    if is_sent(offer.key):
        return render(request, "clubs/send.html", {"sent": True})
    mine = [club for club in clubs_of(known_player(request)) if not club.closed]
    choices = [(club, f"{reverse('add-club-result', args=[club.code])}?{query}") for club in mine]
    return (
        redirect(choices[0][1])
        if len(choices) == 1
        else render(request, "clubs/send.html", {"choices": choices, "offer": offer})
    )


def _form(
    request: HttpRequest,
    me: Member,
    initial: dict[str, Any],
    save: Callable[[Entry, bool], Result],
    context: dict[str, Any],
) -> HttpResponse:
    """Whatever happens, short of saving, the form comes back with all that was typed."""
    named = Q(pk__in=[initial.get(slot) for slot in SLOTS])
    people = me.club.members.filter(named | Q(status=Member.Status.ACTIVE)).order_by("folded")
    if request.method != "POST":
        return page(request, me, "result", context | {"form": ResultForm(list(people), initial=initial)})
    typed, new_name = request.POST.dict(), request.POST.get("new_name", "")
    form, status = None, 400
    try:
        if new_name.strip() or "add_name" in typed:
            added = members.add_name(me.club_id, player_of(me).pk, new_name)
            typed |= {slot: str(added.pk) for slot in [one for one in SLOTS if not typed.get(one)][:1]}
            context["added"], status = added, 200
        elif (form := ResultForm(list(people), typed)).is_valid():
            rates.charge(limits.RESULTS, me.player_id)
            # A yes holds only for what was asked about, and the form can be changed under the question.
            asked = context["asked"] = _digest(form.entry)
            season = save(form.entry, "sure" in typed and typed.get("asked", asked) == asked).season
            in_closed = _("The result is saved in season %(number)s, which has closed.")
            tell(
                request,
                in_closed % {"number": season.number} if season.ended_at else _("The result is saved."),
            )
            return redirect(me.club)
        else:
            context["causes"] = form.causes
    except DoubtError as doubt:
        context |= _question(doubt, me.club)
    except RefusedError as refusal:
        context |= {"causes": [refusal.message], "new_name": new_name}
        status = status_of(refusal)
    return page(
        request, me, "result", context | {"form": form or ResultForm(list(people), initial=typed)}, status
    )


def _sent_values(request: HttpRequest) -> dict[str, Any]:
    return {name: request.GET[name] for name in _FROM_SCOREKEEPER if name in request.GET}


def _named_players(club: Club, offer: Offer) -> dict[str, int]:
    """The members whom the pairs' names name, by slot. The sender may be in either pair, or in neither."""
    known = dict(club.members.active().values_list("folded", "pk"))
    found: dict[str, int] = {}
    for slots, names in zip((SLOTS[:2], SLOTS[2:]), offer.players, strict=True):
        found |= zip(slots, (known[name] for name in names if name in known), strict=False)
    return found


def _question(doubt: DoubtError, club: Club) -> dict[str, Any]:
    twins = result_rows.lines_of(Result.objects.filter(pk=doubt.twin.pk)) if doubt.twin else []
    return {"doubt": doubt, "twins": twins, "current_season": clubs.current_season(club)}


def _digest(value: object) -> str:
    return blake2s(repr(value).encode(), digest_size=16).hexdigest()
