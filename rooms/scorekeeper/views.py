import json
from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.privacy import private_page
from games.engine.envites import MINIMUM_BET
from games.engine.lances import Phase
from games.engine.match import GAMES_PER_VACA, PARTIDA_LENGTHS, PIEDRAS_PER_AMARRACO, TARGETS, Length, Rules
from games.engine.variant import HouseRule
from games.table.words import PHASES
from rooms.scorekeeper.offers import LONGEST_NAME, is_sent
from rooms.terms.forms import SetupForm
from rooms.terms.presets import PRESETS

#: Where a result is offered to a club, and where the page asks whether its KEY has arrived.
CLUB_PATHS = {"send": "/clubs/send/", "sent": "/clubs/sent/KEY/"}
LANCES = (Phase.GRANDE, Phase.CHICA, Phase.PARES, Phase.JUEGO)
_DOUBLE_TAP_MS = 350
#: The terms that bear on the score, and the values that each may take.
_CHOICES = {
    "target": TARGETS,
    "length": tuple(Length),
    "games_per_vaca": GAMES_PER_VACA,
    "vacas_per_partida": PARTIDA_LENGTHS,
    "extra_deje": (False, True),
}


def terms_of(rules: Rules) -> dict[str, Any]:
    return {
        "target": rules.target,
        "length": rules.length,
        "games_per_vaca": rules.games_per_vaca,
        "vacas_per_partida": rules.vacas_per_partida,
        "extra_deje": HouseRule.EXTRA_DEJE in rules.house_rules,
    }


def _as_fields(rules: Rules) -> str:
    return json.dumps({name: str(value) for name, value in terms_of(rules).items()})


@require_safe
def score(request: HttpRequest) -> HttpResponse:
    usual = terms_of(Rules())
    context = {
        "form": SetupForm(initial=usual),
        "presets": [(preset, _as_fields(preset.rules)) for preset in PRESETS],
        "pairs": (0, 1),
        "lances": [PHASES[lance] for lance in LANCES],
        "longest_name": LONGEST_NAME,
        "config": {
            "choices": _CHOICES,
            "usualTerms": usual,
            "minimumBet": MINIMUM_BET,
            "perAmarraco": PIEDRAS_PER_AMARRACO,
            "doubleTapMs": _DOUBLE_TAP_MS * settings.MUS_PACE,
            "clubs": CLUB_PATHS,
        },
    }
    return render(request, "scorekeeper/score.html", context)


@require_safe
@private_page
def send(
    request: HttpRequest, resolvers: Iterable[Callable[[HttpRequest], HttpResponse | None]]
) -> HttpResponse:
    """Offers a finished match to each app in turn, until one has a page for it."""
    return next(page for resolve in resolvers if (page := resolve(request)) is not None)


@require_safe
@private_page
def sent(request: HttpRequest, key: str) -> HttpResponse:
    return JsonResponse({"sent": is_sent(key)})
