from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from msgspec.structs import asdict, replace

from accounts.zones import known_zones
from rooms.clubs.models import Club
from rooms.common.refusals import RefusedError
from rooms.common.widgets import LongSelect
from rooms.terms.forms import ON_OR_OFF, choice_field, numbered
from rooms.tournaments import limits, wording
from rooms.tournaments.formats.records import MOST_PAIRS, Plan
from rooms.tournaments.models import Tournament

_YEARS = range(2000, 2200)


def checked(form: forms.Form) -> dict[str, Any]:
    """The form's values, or a refusal that names each field at fault."""
    if not form.is_valid():
        causes = (f"{form[name].label}: {error}" for name, errors in form.errors.items() for error in errors)
        raise RefusedError("%(causes)s", causes=" ".join(causes))
    return form.cleaned_data


def _number(
    label: Any, least: int, most: int, hint: Any = "", *, required: bool = False
) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=required, help_text=hint, widget=widget
    )


class _TimeField(forms.DateTimeField):
    """On the clock that is active while its form is read or shown."""

    def __init__(self, label: Any, hint: Any = "") -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
        super().__init__(label=label, help_text=hint, required=False, widget=widget)

    def to_python(self, value: Any) -> datetime | None:
        """A time may come with an offset of its own, and PostgreSQL takes none of 16 hours or more."""
        try:
            time: datetime | None = super().to_python(value)
        except OverflowError:
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        if time and time.year not in _YEARS:
            raise forms.ValidationError(self.error_messages["invalid"])
        return time and timezone.localtime(time)


def on_the_clock_of(tournament: Tournament) -> timezone.override:
    return timezone.override(ZoneInfo(tournament.time_zone))


class PlanForm(forms.Form):
    """A field that is left out keeps the value that it had."""

    format = choice_field(_("Format"), list(wording.FORMATS.items()))
    legs = choice_field(_("Every two pairs meet"), [(1, _("Once")), (2, _("Twice"))])
    groups = _number(_("Groups"), 1, MOST_PAIRS // 2, _("Leave it empty for groups of about four."))
    advancing = choice_field(_("Going through from each group"), numbered((1, 2, 4)))
    third_place = choice_field(_("Match for third place"), ON_OR_OFF)
    lives = choice_field(_("Lives"), numbered((2, 3)))
    meetings_second = choice_field(
        _("First tie-break"), [(False, _("Game difference")), (True, _("The matches between them"))]
    )

    @classmethod
    def showing(cls, plan: Plan) -> "PlanForm":
        return cls(initial=asdict(plan) | {"groups": plan.groups or None})

    def applied_to(self, plan: Plan) -> Plan:
        chosen = {name: value for name, value in checked(self).items() if value is not None}
        return replace(plan, **({"groups": 0} if "groups" in self.data else {}) | chosen)

    @property
    def formats(self) -> list[tuple[Any, Any]]:
        return list(zip(self["format"], wording.ABOUT_FORMATS.values(), strict=True))


class OptionsForm(forms.Form):
    """The columns of a `Tournament` that its organisers choose."""

    sign_up = choice_field(
        _("Entries through the link"),
        [
            (Tournament.SignUp.PAIRS, _("Pairs")),
            (Tournament.SignUp.SINGLES, _("Single players")),
            (Tournament.SignUp.CLOSED, _("None")),
        ],
        _("Single players get their partners by lot. You can always add names yourself."),
    )
    venue = choice_field(
        _("Matches are played"),
        [
            (Tournament.Venue.EITHER, _("Either way")),
            (Tournament.Venue.CARDS, _("With real cards")),
            (Tournament.Venue.ONLINE, _("Online")),
        ],
    )
    watchers = choice_field(_("Watchers at online tables"), ON_OR_OFF)
    grace_minutes = _number(
        _("Grace period, in minutes"),
        1,
        limits.GRACE_MINUTES,
        _("How long an online table waits for an absent player before a walkover can be claimed."),
    )
    club_id = forms.TypedChoiceField(
        label=_("Club"),
        coerce=int,
        empty_value=None,
        required=False,
        help_text=_("Its ratings seed the draw, and matches between four of its members count for them."),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=lambda: [(zone, zone) for zone in sorted(known_zones())],
        required=False,
        widget=LongSelect,
    )

    def __init__(self, clubs: list[Club], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["club_id"].choices = [("", _("No club")), *((one.pk, one.name) for one in clubs)]  # type: ignore[attr-defined]
        if not clubs:
            del self.fields["club_id"]

    @classmethod
    def values_of(cls, tournament: Tournament) -> dict[str, Any]:
        return {name: getattr(tournament, name) for name in cls.base_fields}

    def chosen(self) -> dict[str, Any]:
        values = checked(self).items()
        return {
            name: value
            for name, value in values
            if value not in (None, "") or (name == "club_id" and name in self.data)
        }


class ScoreForm(forms.Form):
    games_a = _number("", 0, limits.GAMES, required=True)
    games_b = _number("", 0, limits.GAMES, required=True)

    def __init__(self, names: list[str], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field, name in zip(self.fields.values(), names, strict=True):
            field.label = name

    @property
    def not_games(self) -> list[str]:
        """The pairs beside which is something else, such as 40 points or a whole score."""
        codes = ("max_value", "invalid")
        return [str(one.label) for one in self if any(self.has_error(one.name, code) for code in codes)]


class RoundForm(forms.Form):
    starts_at = _TimeField(_("Start"), _("At an online table, the grace period runs from this time."))
    deadline = _TimeField(_("Deadline"))
    every_days = _number(
        _("Repeat for later rounds, every so many days"),
        1,
        limits.DAYS_BETWEEN_ROUNDS,
        _("7 makes it weekly."),
    )


class MoveForm(forms.Form):
    starts_at = _TimeField(_("Start"), _("Leave it empty for the round’s time."))
    table = _number(_("Table number"), 1, limits.TABLES)


class TablesForm(forms.Form):
    """More columns of a `Tournament`."""

    table_count = _number(
        _("Number of tables"),
        1,
        limits.TABLES,
        _("Leave it empty for as many as needed. A match whose table you take away gets the next free one."),
    )
    by_rounds = choice_field(
        _("Matches start"),
        [(False, _("As pairs come free")), (True, _("Round by round"))],
        _("Round by round suits paper: table numbers are fixed, and a round waits for the one before."),
    )
    starts_at = _TimeField(_("Start"), _("Leave it empty to start at the draw."))
    ends_by = _TimeField(_("Must end by"), _("You are warned if it will not."))
