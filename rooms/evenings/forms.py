from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.text import one_line
from rooms.clubs.forms import GamesField
from rooms.evenings import limits
from rooms.evenings.services.plans import Plan

_NO_TIME = _("Give the day and the time.")


class PlanForm(forms.Form):
    """Its time is read and shown in the zone that is active."""

    starts_at = forms.DateTimeField(
        widget=forms.DateTimeInput(format="%Y-%m-%dT%H:%M", attrs={"type": "datetime-local"}),
        error_messages={"required": _NO_TIME, "invalid": _NO_TIME},
    )
    weekly = forms.BooleanField(required=False)
    place = forms.CharField(required=False, max_length=limits.PLACE_LENGTH)

    @property
    def plan(self) -> Plan:
        typed = self.cleaned_data
        return Plan(
            typed["starts_at"].replace(second=0, microsecond=0), typed["weekly"], one_line(typed["place"])
        )


class ScoreForm(forms.Form):
    games_a = GamesField()
    games_b = GamesField()
