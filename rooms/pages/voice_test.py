"""The page of "Test my voice", and the credentials with which it calls itself through the relay."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.guests import acting_player
from rooms import limits
from rooms.common import rates
from rooms.voice import ice


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "voice/test.html")


@require_POST
@never_cache
def relay(request: HttpRequest) -> HttpResponse:
    """Answers null if the site has none."""
    if not ice.turn_urls():
        return JsonResponse(None, safe=False)
    rates.charge(limits.VOICE_TESTS, request)
    player = acting_player(request)
    rates.charge(limits.OWN_VOICE_TESTS, player.pk)
    return JsonResponse(ice.configuration(player.pk, ice.TEST_LIFE))
