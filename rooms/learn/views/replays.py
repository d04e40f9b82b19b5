"""The replay page, for a match's players and for whoever has a link."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.engine.seats import SEATS
from games.models import Share
from games.runtime.worker_views import run_in_worker
from games.study.played import STUDIED_MUS_ROUNDS, PlayedHand
from games.table import region, seats
from games.table.cast import Cast, name_of
from games.table.house_rules import help_regions
from games.table.region import Region, Regions
from games.table.remarks import Remark
from rooms.common import workers
from rooms.learn.screens import links, replay_steps
from rooms.learn.services import archive
from rooms.learn.services.archive import Archive
from rooms.learn.views.numbers import whole_number
from rooms.screens.playing import Stage, StageAttributes

#: The parts of a replay's address that say what is on show.
PLACE = ("seat", "cards", "at", "then")


class Transport(Region, frozen=True):
    template = "learn/_transport.html"

    last: int
    #: Where to go from the last step, and what to call it.
    onward: str
    onward_label: str


class ViewSwitch(Region, frozen=True):
    template = "learn/_view_switch.html"

    seat: int
    all_up: bool


@run_in_worker(workers.pages)
@require_safe
@never_cache
def replay(request: HttpRequest, match_id: int, number: int) -> HttpResponse:
    found, player = archive.visit(request, match_id)
    played = found.hand(number)
    room = None if found.match.closed else archive.table_of(found.match, player)
    context: dict[str, Any] = {
        "overview": reverse("review", args=[match_id]),
        "room": room,
        "may_share": bool(found.seats_of(player)) and found.can_be_shared,
        "links_are_held_back": found.links_are_held_back,
        "link": links.links_of(request, found, player).get(number),
        "place": place_in(request),
    }
    if room and number == max(found.hands):
        context["onward"] = (room.get_absolute_url(), _("Back to the table"))
    return page(
        request, found, played, player, lambda other: reverse("replay", args=[match_id, other]), context
    )


def place_in(request: HttpRequest) -> str:
    """As the end of an address."""
    place = {key: request.GET[key] for key in PLACE if key in request.GET}
    return f"?{urlencode(place)}" if place else ""


def shared_replay(request: HttpRequest, share: Share, found: Archive, number: int) -> HttpResponse:
    """It shows everyone the same, whoever they are signed in as."""
    whole = share.hand_number == Share.WHOLE_MATCH
    played = found.hand(number)
    context = {
        "overview": share.get_absolute_url() if whole else "",
        "preview": links.preview(found, number),
        "first_seat": played.seat_of(share.creator_id) if share.creator_id else None,
    }
    address = (lambda other: reverse("shared-hand", args=[share.token, other])) if whole else None
    return page(request, found, played, None, address, context)


def page(
    request: HttpRequest,
    found: Archive,
    played: PlayedHand,
    player: Player | None,
    address_of_hand: Callable[[int], str] | None,
    context: dict[str, Any],
) -> HttpResponse:
    own, chairs = played.seat_of(player.pk) if player else None, found.chairs(played)
    usual = (context.get("first_seat") if own is None else own) or 0
    seat = whole_number(request.GET.get("seat", str(usual)), len(SEATS))
    cast = Cast(own if own == seat else None, chairs)
    all_up = request.GET.get("cards") == "up"
    reviewed = found.reviews({played.number: seat} if own == seat else {}).values()
    remarks = {one.event: Remark(played.number, "", one) for review in reviewed for one in review.decisions}
    lens = replay_steps.Lens(
        seat,
        all_up,
        cast,
        found.senas_for(played, player),
        found.hides_discards,
        remarks,
        found.talk_for(played),
    )
    steps = replay_steps.steps(played, lens)
    start = _step_at(steps, *(whole_number(request.GET.get(key, "0"), 100_000) for key in ("at", "then")))
    earlier, later = (
        address_of_hand(number) if address_of_hand and number in found.hands else ""
        for number in (played.number - 1, played.number + 1)
    )
    regions: Regions = {
        "stage": Stage(found.match.pk, seat, solo=True, senas=False, replay=True),
        "question": StageAttributes(steps[start].phase, ""),
        "actions": Transport(len(steps) - 1, *context.get("onward", _onward(later, context["overview"]))),
        "view-switch": ViewSwitch(seat, all_up),
        **{f"occupant-{one}": seats.Occupant(chairs[one], one == cast.viewer, False) for one in SEATS},
        **help_regions(played.hand.deal.variant),
        **steps[start].regions,
    }
    context |= {
        "match": found.match,
        "number": played.number,
        "regions": regions,
        "steps": steps,
        "rounds_shown": STUDIED_MUS_ROUNDS if played.rounds_skipped and found.ended else 0,
        "film": _payload(steps, start),
        "seat": seat,
        "all_up": all_up,
        "names": [name_of(chair) for chair in chairs],
        "earlier": earlier,
        "later": later,
    }
    return render(request, "learn/replay.html", context)


def _step_at(steps: list[replay_steps.Step], event: int, then: int) -> int:
    """Señas and phrases are steps of the event before them, so `then` counts steps within one event."""
    if own := [index for index, step in enumerate(steps) if step.event == event]:
        return own[min(then, len(own) - 1)]
    return next((index for index, step in enumerate(steps) if step.event > event), len(steps) - 1)


def _onward(later: str, overview: str) -> tuple[str, str]:
    if later:
        return later, _("Next hand")
    return (overview, _("All hands")) if overview else (reverse("home"), _("Play Mus"))


def _payload(steps: list[replay_steps.Step], start: int) -> dict[str, Any]:
    """Each step names its regions' markup by digest, so that what steps share is sent once."""
    rendered = [{name: region.render(one) for name, one in step.regions.items()} for step in steps]
    return {
        "start": start,
        "markup": {one.digest: one.html for regions in rendered for one in regions.values()},
        "steps": [
            {
                "event": step.event,
                "phase": step.phase,
                "gesture": [step.sena.seat, step.sena.sena] if step.sena else [],
                "regions": {name: one.digest for name, one in regions.items()},
            }
            for step, regions in zip(steps, rendered, strict=True)
        ],
    }
