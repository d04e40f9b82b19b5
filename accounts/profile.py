from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.changes import changes_in
from accounts.models import FACES, NAME_LENGTH, Player
from accounts.text import one_line


def clean_name(text: str) -> str:
    name = one_line(text)
    if len(name) > NAME_LENGTH:
        raise forms.ValidationError(
            _("A name can have up to %(limit)s characters; this one has %(length)s.")
            % {"limit": NAME_LENGTH, "length": len(name)}
        )
    return name


def name_if_unnamed(player_id: int, name: str, **looks: int) -> None:
    """Call in a transaction. It may hold later locks than a player's, so one who is locked is passed over."""
    unnamed = Player.objects.filter(pk=player_id, name="")
    if unnamed.select_for_update(no_key=True, skip_locked=True).exists():
        unnamed.update(name=name, **looks)


class ProfileForm(forms.Form):
    """What the others at a table see of a player. A field that is left out keeps its value."""

    name = forms.CharField(required=False)
    face = forms.TypedChoiceField(
        choices=[(face, face) for face in range(FACES)], coerce=int, required=False, empty_value=None
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])

    def save(self, player: Player) -> None:
        changes = {name: value for name, value in changes_in(self).items() if value is not None}
        Player.objects.filter(pk=player.pk).update(**changes)


def save_face(request: HttpRequest, player: Player) -> None:
    """Keeps the face that was picked on joining, if one was."""
    form = ProfileForm(
        {name: request.POST[name] for name in ("face", "initial-face") if name in request.POST}
    )
    if form.is_valid():
        form.save(player)
        player.refresh_from_db(fields=["face"])
