"""What admins decide for the whole club."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from rooms.clubs.models import Club, Member
from rooms.clubs.services import clubs, tables
from rooms.clubs.views.access import for_members, page, player_of, tell
from rooms.common.ids import number_in
from rooms.common.refusals import RefusedError, status_of
from rooms.refusals import BAD_SETUP
from rooms.terms.forms import SetupForm
from rooms.terms.line import terms_line
from rooms.terms.setup import read_setup


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def index(request: HttpRequest, me: Member) -> HttpResponse:
    """A post renames the club."""
    typed, problem = request.POST.get("club_name", me.club.name), None
    if request.method == "POST":
        try:
            clubs.rename(me.club_id, player_of(me).pk, typed)
            tables.tell_tables(me.club)
            return _done(request, me, _("The name is changed."))
        except RefusedError as refusal:
            problem = refusal
    setup = read_setup(me.club.setup)
    context = {
        "club_name": typed,
        "refusal": problem,
        "form": SetupForm.showing(setup),
        "terms": terms_line(setup),
        "season": clubs.current_season(me.club),
        "is_last": me.club.members.with_browsers().count() == 1,
    }
    return page(request, me, "settings", context, status_of(problem))


@require_POST
@for_members
def terms(request: HttpRequest, me: Member) -> HttpResponse:
    form = SetupForm(request.POST)
    if not form.is_valid():
        raise RefusedError(BAD_SETUP, cause=form.causes)
    clubs.set_terms(me.club_id, player_of(me).pk, form)
    return _done(request, me, _("New tables will open on these terms."))


@require_POST
@for_members
def replace_link(request: HttpRequest, me: Member) -> HttpResponse:
    clubs.replace_link(me.club_id, player_of(me).pk, request.POST.get("code", me.club.code))
    tell(request, _("The club has a new link. The old one now works only for members."))
    return redirect("club-members", Club.objects.get(pk=me.club_id).code)


@require_POST
@for_members
def start_season(request: HttpRequest, me: Member) -> HttpResponse:
    clubs.start_season(me.club_id, player_of(me), number_in(request, "after"))
    return redirect("club-seasons", me.club.code)


@require_POST
@for_members
def close(request: HttpRequest, me: Member) -> HttpResponse:
    clubs.set_closed(me.club_id, player_of(me).pk, "reopen" not in request.POST)
    tables.tell_tables(me.club)
    return redirect(me.club)


def _done(request: HttpRequest, me: Member, news: str) -> HttpResponse:
    tell(request, news)
    return redirect("club-settings", me.club.code)
