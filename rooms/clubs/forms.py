from collections.abc import Sequence
from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from rooms.clubs import limits
from rooms.clubs.models import SLOTS, Member
from rooms.clubs.services.results import Entry
from rooms.common.widgets import LongSelect

#: Where each day begins first.
_FURTHEST_AHEAD = timedelta(hours=14)
_NOT_GAMES = _(
    "Games are whole numbers from 0 to %(limit)s. Give the games that each pair won, not the piedras."
)
_NOBODY = _("Choose all four players among the club’s members.")


def _player(label: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label,
        coerce=int,
        widget=LongSelect,
        error_messages={"required": _NOBODY, "invalid_choice": _NOBODY},
    )


class GamesField(forms.IntegerField):
    """A text field, since a browser's own check of a number would not say why 40 is wrong."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})

    def clean(self, value: Any) -> int:
        try:
            games = int(super().clean(value))
        except forms.ValidationError:
            games = -1
        if not 0 <= games <= limits.GAMES:
            raise forms.ValidationError(_NOT_GAMES, params={"limit": limits.GAMES})
        return games


class ResultForm(forms.Form):
    a1 = _player(_("First player"))
    a2 = _player(_("Second player"))
    b1 = _player(_("First player"))
    b2 = _player(_("Second player"))
    games_a = GamesField(label=_("Games"))
    games_b = GamesField(label=_("Games"))
    played_on = forms.DateField(
        label=_("Date"),
        input_formats=["%Y-%m-%d", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y", "%d/%m/%y"],
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
        error_messages=dict.fromkeys(("required", "invalid"), _("Give the date as day, month and year.")),
    )

    def __init__(self, members: Sequence[Member], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        choices = [("", gettext("Choose…")), *((member.pk, member.shown) for member in members)]
        for slot in SLOTS:
            self.fields[slot].choices = choices  # type: ignore[attr-defined]

    @staticmethod
    def initial_for(entry: Entry) -> dict[str, Any]:
        games = {"games_a": entry.games[0], "games_b": entry.games[1]}
        return {**dict(zip(SLOTS, entry.people, strict=True)), **games, "played_on": entry.played_on}

    def clean_played_on(self) -> date:
        day: date = self.cleaned_data["played_on"]
        if day > (timezone.now() + _FURTHEST_AHEAD).date():
            raise forms.ValidationError(_("That date is in the future."))
        if day.year < limits.EARLIEST_YEAR:
            raise forms.ValidationError(
                _("Check the year: it is before %(year)s."), params={"year": limits.EARLIEST_YEAR}
            )
        return day

    @property
    def entry(self) -> Entry:
        typed = self.cleaned_data
        return Entry(
            tuple(typed[slot] for slot in SLOTS), (typed["games_a"], typed["games_b"]), typed["played_on"]
        )

    @property
    def causes(self) -> list[str]:
        return list(dict.fromkeys(str(error) for errors in self.errors.values() for error in errors))

    @property
    def pairs(self) -> list[tuple[str, list[forms.BoundField], forms.BoundField]]:
        return [
            (gettext("Pair A"), [self["a1"], self["a2"]], self["games_a"]),
            (gettext("Pair B"), [self["b1"], self["b2"]], self["games_b"]),
        ]
