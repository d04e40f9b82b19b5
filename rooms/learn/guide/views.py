from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts.models import Deck
from games.engine.lances import Phase
from games.engine.match import PIEDRAS_PER_AMARRACO, REYES
from games.table import words
from games.table.decks import with_deck
from games.table.house_rules import HOUSE_RULES
from rooms.learn.guide import figures, glossary, plays, rankings, scenes
from rooms.terms.line import rules_line
from rooms.terms.presets import PRESETS

#: Other pages link to these ids. Each has a template of its name.
SECTIONS = {
    "hand": _("A hand, start to finish"),
    "deck": _("The deck"),
    "mus": _("Mus, or no mus"),
    "grande": words.PHASES[Phase.GRANDE],
    "chica": words.PHASES[Phase.CHICA],
    "pares": words.PHASES[Phase.PARES],
    "juego": words.PHASES[Phase.JUEGO],
    "punto": words.PHASES[Phase.PUNTO],
    "betting": _("Betting"),
    "count": words.PHASES[Phase.COUNT],
    "senas": _("Señas"),
    "scoring": _("Keeping score"),
    "house-rules": _("House rules"),
    "strategy": _("Playing well"),
    "friends": _("Playing with friends"),
    "history": _("Where Mus comes from"),
    "glossary": _("Glossary"),
}
_SAMPLE_SCORE = 23


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    if settings.DEBUG:
        guide_in.cache_clear()
    return render(request, "learn/guide/rules.html", {"guide": guide_in(translation.get_language())})


@cache
def guide_in(language: str) -> str:
    """Kept, because rendering it takes as long as many calls at the tables that share this process."""
    # Its prose teaches the Spanish deck's names, and everyone shares this rendering.
    with translation.override(language), with_deck(Deck.SPANISH):
        return render_to_string("learn/guide/_guide.html", _context())


def _context() -> dict[str, object]:
    story = plays.story()
    amarracos, loose = divmod(_SAMPLE_SCORE, PIEDRAS_PER_AMARRACO)
    return {
        "sections": [(name, title, f"learn/guide/sections/{name}.html") for name, title in SECTIONS.items()],
        "first_cards": scenes.first_cards(story),
        "talk": {phase.value: scenes.talk(story, phase) for phase in plays.STORY},
        "story": scenes.showdown(story),
        "ladders": [(reyes, rankings.ladder(reyes)) for reyes in REYES],
        "duels": {lance.value: rankings.duels(lance) for lance in rankings.DUELS},
        "kinds_of_pares": rankings.kinds_of_pares(),
        "juegos": rankings.juegos(),
        "bets": {name: scenes.talk(plays.betting(calls), Phase.GRANDE) for name, calls in plays.BETS.items()},
        "senas": [(sena, name, *words.SENA_HELP[sena]) for sena, name in words.SENAS.items()],
        "sample": {"score": _SAMPLE_SCORE, "amarracos": range(amarracos), "loose": range(loose)},
        "close_finish": scenes.showdown(plays.close_finish()),
        "dealt_odds": figures.dealt_odds(),
        "mano_odds": figures.mano_odds(),
        "figures": figures.quoted(),
        "house_rules": HOUSE_RULES.values(),
        "presets": [(preset.name, rules_line(preset.rules)) for preset in PRESETS],
        "glossary": glossary.entries(),
    }
