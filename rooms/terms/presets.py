"""The terms that one tap chooses. Each sets every rule, and leaves the level, clock and speed alone."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from msgspec import Struct

from games.engine.match import Length, Rules


class Preset(Struct, frozen=True):
    key: str
    name: Promise
    rules: Rules


PRESETS = (
    Preset("default", pgettext_lazy("preset", "Classic"), Rules()),
    Preset("euskal-herria", _("Euskal Herria"), Rules(reyes=4, target=30, games_per_vaca=3)),
    Preset("quick", pgettext_lazy("preset", "Quick game"), Rules(target=30, length=Length.GAME)),
)
