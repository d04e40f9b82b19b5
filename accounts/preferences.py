from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _

from accounts.changes import changes_in
from accounts.guests import known_player
from accounts.models import Deck, Player, Speed, Switch, TableSize


class PreferencesForm(forms.Form):
    """How one player likes the site and the table. A field that is left out keeps its value."""

    size = forms.ChoiceField(
        label=_("Size of text and cards"), choices=TableSize, required=False, widget=forms.RadioSelect
    )
    deck = forms.ChoiceField(label=_("Deck"), choices=Deck, required=False, widget=forms.RadioSelect)
    speed = forms.ChoiceField(
        label=_("Speed of play"), choices=Speed, required=False, widget=forms.RadioSelect
    )
    sounds = forms.ChoiceField(label=_("Sounds"), choices=Switch, required=False, widget=forms.RadioSelect)
    speech = forms.ChoiceField(
        label=_("Spoken calls"),
        choices=Switch,
        required=False,
        widget=forms.RadioSelect,
        # Translators: in Basque, add that a Spanish voice reads them where there is no Basque one.
        help_text=_("In this device’s own voice, with a pitch for each seat."),
    )
    vibration = forms.ChoiceField(
        label=_("Vibration"), choices=Switch, required=False, widget=forms.RadioSelect
    )
    sayings = forms.ChoiceField(
        label=_("Computers’ sayings"), choices=Switch, required=False, widget=forms.RadioSelect
    )

    def save(self, player: Player) -> None:
        changes = {name: value for name, value in changes_in(self).items() if value}
        Player.objects.filter(pk=player.pk).update(**changes)


def context(request: HttpRequest) -> dict[str, Any]:
    """Gives every page the visitor's preferences, or the defaults."""

    def form() -> PreferencesForm:
        player = known_player(request) or Player()
        return PreferencesForm(initial={name: getattr(player, name) for name in PreferencesForm.base_fields})

    return {"preferences": SimpleLazyObject(form)}
