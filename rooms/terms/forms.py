import json
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from games.bots import Level
from games.engine.match import GAMES_PER_VACA, PARTIDA_LENGTHS, REYES, TARGETS, Length, Rules
from games.state.table import Setup
from games.table.house_rules import HOUSE_RULES
from rooms.terms.presets import PRESETS, Preset

LEVELS = {Level.EASY: _("Easy"), Level.NORMAL: _("Normal"), Level.HARD: _("Hard")}
LENGTHS = {Length.GAME: _("One game"), Length.VACA: _("Vaca"), Length.PARTIDA: _("Partida")}
TURN_CLOCKS = (0, 15, 30, 60)
EVERY_GAME = "every_game"
ON_OR_OFF = [(True, _("On")), (False, _("Off"))]


def choice_field(label: Any, choices: Sequence[tuple[Any, Any]], hint: Any = "") -> forms.TypedChoiceField:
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


def numbered(numbers: Sequence[int]) -> list[tuple[int, str]]:
    return [(number, str(number)) for number in sorted(numbers)]


class SetupForm(forms.Form):
    """The level and rules. A field that is left out keeps the value that it had."""

    level = choice_field(_("Computer level"), list(LEVELS.items()))
    reyes = choice_field(_("Reyes"), numbered(REYES), _("At 8, a 3 is a Rey and a 2 is an As."))
    target = choice_field(_("Piedras to win"), numbered(TARGETS))
    length = choice_field(
        _("Length"), list(LENGTHS.items()), _("Games make up a vaca, and vacas make up a partida.")
    )
    senas = choice_field(_("Señas"), ON_OR_OFF)
    games_per_vaca = choice_field(_("Games to win a vaca"), numbered(GAMES_PER_VACA))
    vacas_per_partida = choice_field(_("Vacas to win"), numbered(PARTIDA_LENGTHS))
    corrido = choice_field(
        _("Mus corrido"),
        [(False, _("Off")), (True, _("First game")), (EVERY_GAME, _("Every game"))],
        _("In the first hand, whoever cuts becomes mano."),
    )
    turn_clock = choice_field(
        _("Turn clock"),
        [(seconds, f"{seconds} s" if seconds else _("Off")) for seconds in TURN_CLOCKS],
        _("When time runs out, a computer makes that one call."),
    )
    calm = choice_field(
        _("Speed of play"),
        [(False, _("Normal")), (True, _("Calm"))],
        _("Calm gives everyone more time to follow the calls and the count."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for rule, words in HOUSE_RULES.items():
            self.fields[rule.value] = choice_field(words.name, ON_OR_OFF, words.meaning)

    @classmethod
    def showing(cls, setup: Setup) -> "SetupForm":
        chosen = {"level": setup.level, "turn_clock": setup.turn_clock, "calm": setup.calm}
        return cls(initial=_choices_for(setup.rules) | chosen)

    def applied_to(self, setup: Setup) -> Setup:
        chosen = {name: value for name, value in self.cleaned_data.items() if value is not None}
        rules = {name: chosen.pop(name, value) for name, value in _choices_for(setup.rules).items()}
        return replace(setup, rules=_rules_from(rules), **chosen)

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [self[rule.value] for rule in HOUSE_RULES]

    @property
    def presets(self) -> list[tuple[Preset, str, bool]]:
        """Each with the values that it gives the fields, as JSON, and whether they have them now."""
        offered = []
        for preset in PRESETS:
            values = {name: str(value) for name, value in _choices_for(preset.rules).items()}
            chosen = all(str(self[name].value()) == value for name, value in values.items())
            offered.append((preset, json.dumps(values), chosen))
        return offered

    @property
    def causes(self) -> str:
        return " ".join(
            f"{self[name].label}: {error}" for name, errors in self.errors.items() for error in errors
        )


def _choices_for(rules: Rules) -> dict[str, Any]:
    choices = asdict(rules)
    house_rules = choices.pop("house_rules")
    if choices.pop("corrido_every_game") and rules.corrido:
        choices["corrido"] = EVERY_GAME
    return choices | {rule.value: rule in house_rules for rule in HOUSE_RULES}


def _rules_from(choices: dict[str, Any]) -> Rules:
    house_rules = frozenset([rule for rule in HOUSE_RULES if choices.pop(rule.value)])
    corrido = choices.pop("corrido")
    return Rules(
        **choices, corrido=bool(corrido), corrido_every_game=corrido == EVERY_GAME, house_rules=house_rules
    )
