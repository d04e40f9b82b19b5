"""Where a private link, a passkey and a pairing code all lead: the choice between combining and switching."""

from collections.abc import Callable

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts import access, notices, passkeys
from accounts.guests import known_player
from accounts.models import Player
from accounts.notices import Notice
from accounts.privacy import private_page
from games.jobs import runner
from mus_site.personal_data.erasure import begin_erasing
from mus_site.personal_data.merge import begin_merging, merging
from mus_site.personal_data.summary import summary_of
from rooms.common.refusals import RefusedError, status_of


@require_safe
@private_page
def played_before(request: HttpRequest) -> HttpResponse:
    return ways_in(request)


def ways_in(request: HttpRequest, refusal: RefusedError | None = None) -> HttpResponse:
    """The page that offers all three, which is also where one that fails says so."""
    context = {"refusal": refusal, "site": passkeys.site_of(request)}
    return render(request, "accounts/sign_in.html", context, status=status_of(refusal))


def sign_in(
    request: HttpRequest,
    owner: Player,
    *,
    confirmed: bool,
    then: Callable[[HttpResponse], object],
    **context: object,
) -> HttpResponse:
    """For a browser that has proved to be `owner`'s. It asks first if need be, and `then` follows."""
    here = known_player(request)
    other = here if here and here != owner and not here.is_staff else None
    theirs = summary_of(other) if other else None
    must_choose = theirs is not None and bool(theirs.holdings)
    choice = request.POST.get("choice")
    if not confirmed or (must_choose and choice not in ("combine", "switch")):
        context |= {
            "owner": summary_of(owner),
            "here": theirs if must_choose else None,
            "same": here == owner,
        }
        return render(request, "accounts/link.html", context)
    if other:
        _settle(other, owner, choice if must_choose else None)
    # Signing in changes the CSRF token, which the same player's open forms still need.
    if here != owner:
        Player.objects.filter(pk=owner.pk).update(has_other_devices=True)
        login(request, owner)
    notices.leave(request, Notice.LINKED)
    response = redirect("combining" if runner.pending(merging, owner.pk).exists() else "profile")
    then(response)
    return response


def _settle(other: Player, owner: Player, choice: str | None) -> None:
    """A player who can be reached in another way lives on, unless they ask to be combined."""
    lives_on = access.outlives_this_browser(other)
    if choice == "combine" or (choice is None and not lives_on):
        job = begin_merging(other, owner)
    else:
        job = None if lives_on else begin_erasing(other)
    if job:
        runner.run_if_small(job)
