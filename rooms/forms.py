from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from games.bots import Level
from games.engine.match import GAMES_PER_VACA, REYES, TARGETS, Length, Rules
from games.state.table import Setup

LEVELS = {Level.EASY: _("Easy"), Level.NORMAL: _("Normal"), Level.HARD: _("Hard")}
LENGTHS = {Length.GAME: _("One game"), Length.VACA: _("Vaca"), Length.PARTIDA: _("Partida")}
TURN_CLOCKS = (0, 15, 30, 60)


def _choice(label: Any, choices: Sequence[tuple[Any, Any]], hint: Any = "") -> forms.TypedChoiceField:
    values = {str(value): value for value, _label in choices}
    return forms.TypedChoiceField(
        label=label,
        choices=choices,
        coerce=values.__getitem__,
        empty_value=None,
        required=False,
        help_text=hint,
        widget=forms.RadioSelect,
    )


def _numbers(numbers: Sequence[int]) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in sorted(numbers)]


class SetupForm(forms.Form):
    """The level and rules. A field that is left out keeps the value that it had."""

    level = _choice(_("Computer level"), list(LEVELS.items()))
    reyes = _choice(_("Reyes"), _numbers(REYES), _("At 8, a 3 is a Rey and a 2 is an As."))
    target = _choice(_("Piedras to win"), _numbers(TARGETS))
    length = _choice(
        _("Length"), list(LENGTHS.items()), _("A vaca is first to two games; a partida, first to two vacas.")
    )
    senas = _choice(_("Señas"), [(True, _("On")), (False, _("Off"))])
    games_per_vaca = _choice(_("Games to win a vaca"), _numbers(GAMES_PER_VACA))
    corrido = _choice(
        _("Mus corrido"),
        [(True, _("On")), (False, _("Off"))],
        _("In the first hand, whoever cuts becomes mano."),
    )
    turn_clock = _choice(
        _("Turn clock"),
        [(seconds, f"{seconds} s" if seconds else _("Off")) for seconds in TURN_CLOCKS],
        _("When time runs out, a computer makes that one call."),
    )

    @classmethod
    def showing(cls, setup: Setup) -> "SetupForm":
        return cls(initial={**asdict(setup.rules), "level": setup.level, "turn_clock": setup.turn_clock})

    def applied_to(self, setup: Setup) -> Setup:
        chosen = {name: value for name, value in self.cleaned_data.items() if value is not None}
        rules = Rules(**{name: chosen.pop(name, value) for name, value in asdict(setup.rules).items()})
        return replace(setup, rules=rules, **chosen)

    @property
    def causes(self) -> str:
        return " ".join(
            f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors
        )
