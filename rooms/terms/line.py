"""A table's terms in one plain line."""

from django.utils.translation import gettext as _

from games.engine.match import Length, Rules
from games.state.purpose import Purpose
from games.state.table import Setup
from games.table import house_rules
from rooms.terms.forms import LEVELS

# A line that wraps does not begin with the dot.
_SEPARATOR = "\u00a0· "


def terms_line(setup: Setup) -> str:
    return _SEPARATOR.join(parts_of(setup))


def rules_line(rules: Rules) -> str:
    return _SEPARATOR.join(_parts_of_rules(rules))


def parts_of(setup: Setup) -> list[str]:
    clock = [_("%(seconds)s s a turn") % {"seconds": setup.turn_clock}] if setup.turn_clock else []
    calm = [_("Calm speed")] if setup.calm else []
    level = [] if setup.policy.booked else [_("Computers: %(level)s") % {"level": LEVELS[setup.level]}]
    named = {Purpose.DAILY: [_("The daily game")], Purpose.PRACTICE: [_("The daily game"), _("Practice")]}
    return [*named.get(setup.purpose, []), *_parts_of_rules(setup.rules), *clock, *calm, *level]


def _parts_of_rules(rules: Rules) -> list[str]:
    corrido = _("Mus corrido in every game") if rules.corrido_every_game else _("Mus corrido")
    return [
        _("%(count)s reyes") % {"count": rules.reyes},
        _("%(count)s piedras") % {"count": rules.target},
        _length(rules),
        _("With señas") if rules.senas else _("No señas"),
        *([corrido] if rules.corrido else []),
        *(str(words.name) for words in house_rules.words_for(rules.variant)),
    ]


def _length(rules: Rules) -> str:
    # Translators: both numbers are always more than one.
    worded = {
        Length.GAME: _("One game"),
        Length.VACA: _("First to %(games)s games"),
        Length.PARTIDA: _("First to %(vacas)s vacas of %(games)s games"),
    }
    return worded[rules.length] % {"games": rules.games_per_vaca, "vacas": rules.vacas_per_partida}
