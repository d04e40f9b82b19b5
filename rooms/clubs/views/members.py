"""The list of members, each one's page, and what can be done about them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rooms.clubs import limits, ranking, refusals
from rooms.clubs.models import Member
from rooms.clubs.screens.chart import Chart
from rooms.clubs.screens.exports import invitation_to
from rooms.clubs.services import access_record, approvals, claims, members, tables
from rooms.clubs.views.access import chosen_season, for_members, page, player_of, tell
from rooms.clubs.views.personal_links import link_context
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, first_or_refuse, status_of
from stats.ratings import SETTLED, START

ENTRIES_SHOWN = 20


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def index(request: HttpRequest, me: Member) -> HttpResponse:
    typed, problem = request.POST.get("new_name", ""), None
    if request.method == "POST":
        try:
            added = members.add_name(me.club_id, player_of(me).pk, typed)
            tables.tell_tables(me.club)
            tell(request, _("%(name)s is in the club.") % {"name": added.shown})
            return redirect("club-members", me.club.code)
        except RefusedError as refusal:
            problem = refusal
    everyone = me.club.members.select_related("player").order_by("folded")
    context = {
        "members": everyone.active(),
        "removed": everyone.filter(status=Member.Status.REMOVED) if me.admin else [],
        "left": everyone.filter(status=Member.Status.LEFT),
        "only_admin": members.is_only_admin(me),
        "access_entries": access_record.entries_in(me.club_id)[:ENTRIES_SHOWN],
        "invitation": invitation_to(me.club, request),
        "new_name": typed,
        "refusal": problem,
        "limit": limits.MEMBERS,
    }
    return page(request, me, "members", context, status_of(problem))


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def member(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    """A post renames them."""
    one = first_or_refuse(me.club.members.filter(pk=member_id), refusals.NOT_FOUND)
    typed, problem = request.POST.get("name", one.name), None
    if request.method == "POST":
        try:
            members.rename(me.club_id, player_of(me).pk, member_id, typed)
            tables.tell_tables(me.club)
            tell(request, _("The name is changed."))
            return redirect("club-member", me.club.code, member_id)
        except RefusedError as refusal:
            problem = refusal
    season = chosen_season(request, me.club)
    standing = one.standings.filter(season=season).first()
    partners, rivals = ranking.head_to_head(season, one)
    context = {
        "one": one,
        "season": season,
        "row": next((row for row in ranking.by_person(season) if row.member_id == one.pk), None),
        "chart": Chart(standing.history) if standing else None,
        "partners": partners,
        "rivals": rivals,
        "may_claim": one != me and one.is_active and not claims.have_met(me, one),
        "name": typed,
        "refusal": problem,
        "settled": SETTLED,
        "start": START,
        "access_entries": access_record.entries_in(me.club_id).filter(member=one)[:ENTRIES_SHOWN],
        **link_context(request, me, one),
    }
    return page(request, me, "member", context, status_of(problem))


@require_POST
@for_members
def set_admin(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    members.set_admin(me.club_id, player_of(me).pk, member_id, "revoke" not in request.POST)
    return redirect("club-member", me.club.code, member_id)


@require_POST
@for_members
def second_admin(request: HttpRequest, me: Member) -> HttpResponse:
    if "later" in request.POST:
        members.put_off_second_admin(me.club_id, player_of(me).pk)
        return redirect(me.club)
    members.set_admin(me.club_id, player_of(me).pk, number_in(request, "member"), True)
    tell(request, _("The club has a second admin."))
    return redirect("club-members", me.club.code)


@require_POST
@for_members
def mark_read(request: HttpRequest, me: Member) -> HttpResponse:
    access_record.mark_read(me.club_id, player_of(me).pk)
    return redirect(me.club)


@require_POST
@for_members
def remove(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    if player_id := members.remove(me.club_id, player_of(me).pk, member_id):
        tables.expel(me.club, player_id)
        tell(
            request,
            _("Removed. To keep them out in other browsers too, replace the club’s link in Settings."),
        )
    return redirect("club-members", me.club.code)


@require_POST
@for_members
def let_back(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    members.let_back(me.club_id, player_of(me).pk, member_id)
    tables.tell_tables(me.club)
    return redirect("club-members", me.club.code)


@require_POST
@for_members
def claim(request: HttpRequest, me: Member, member_id: int) -> HttpResponse:
    claims.ask(me.club_id, player_of(me), member_id)
    return redirect(me.club)


@require_POST
@for_members
def answer(request: HttpRequest, me: Member, claim_id: int) -> HttpResponse:
    claims.answer(me.club_id, player_of(me).pk, claim_id, "approve" in request.POST)
    tables.tell_tables(me.club)
    return redirect(me.club)


@require_POST
@for_members
def approve_as_member(request: HttpRequest, me: Member, claim_id: int) -> HttpResponse:
    approvals.approve(me.club_id, player_of(me).pk, claim_id)
    return redirect(me.club)


@require_POST
@for_members
def leave(request: HttpRequest, me: Member) -> HttpResponse:
    members.leave(me.club_id, player_of(me).pk, deleting="delete" in request.POST)
    tables.tell_tables(me.club)
    return redirect("clubs")
