"""The forms with which a club's members are entered, and with which entrants join up."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from rooms.common.ids import number_in, numbers_in
from rooms.tournaments.services import member_entries, partners, roster
from rooms.tournaments.services.access import Actor
from rooms.tournaments.views.access import done, player_id


def add_ticked(request: HttpRequest, actor: Actor) -> HttpResponse:
    how = request.POST.get("how")
    if how == "all":
        ids = [one.pk for one in roster.not_entered(actor.tournament)]
    else:
        ids = numbers_in(request, "member")
    agreed = request.POST.get("agreed", "")
    member_entries.add(actor.tournament.pk, player_id(request), ids, as_pair=how == "pair", agreed=agreed)
    return done(request, _("Saved."))


def sign_up(request: HttpRequest, actor: Actor) -> HttpResponse:
    partner_id = number_in(request, "member") if request.POST.get("member") else None
    member_entries.sign_up(actor.tournament.pk, player_id(request), partner_id)
    return done(request, to=actor.tournament.get_absolute_url())


def join_up(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    partners.join_up(actor.tournament.pk, player_id(request), pair_id, number_in(request, "entrant"))
    return done(request, to=_back(actor, pair_id))


def part(request: HttpRequest, actor: Actor, pair_id: int) -> HttpResponse:
    partners.part(actor.tournament.pk, player_id(request), pair_id)
    return done(request, _("Both are still entered, each without a partner."), _back(actor, pair_id))


def _back(actor: Actor, pair_id: int) -> str:
    return reverse("tournament" if actor.pair_id == pair_id else "organise", args=[actor.tournament.code])
