from django import forms

from accounts.changes import changes_in
from accounts.models import PARTNERS, Player


class PartnerForm(forms.Form):
    """The computer character that a player wants opposite. An empty value means anyone."""

    partner = forms.IntegerField(min_value=0, max_value=PARTNERS - 1, required=False)

    def save(self, player: Player) -> None:
        Player.objects.filter(pk=player.pk).update(**changes_in(self))
