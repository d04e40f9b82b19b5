"""The words for each house rule. Forms, summaries, the help and the guide all loop over them."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.engine.variant import HouseRule, Variant


class Words(Struct, frozen=True):
    name: Promise
    meaning: Promise


HOUSE_RULES = {
    HouseRule.REAL: Words(
        _("La real"),
        _("Three 7s and a Sota, Caballo or Rey beat every other 31, even the mano’s. It is still worth 3."),
    ),
    HouseRule.REAL_SOTA: Words(
        _("La real, with a Sota only"),
        _("Three 7s and a Sota beat every other 31, even the mano’s. It is still worth 3."),
    ),
    HouseRule.EXTRA_DEJE: Words(
        _("Extra deje"),
        _(
            "A refused raise in Pares, Juego or Punto pays one piedra more. Madrid calls this extra piedra "
            "the deje, and the ordinary payment la negada or porque no."
        ),
    ),
}


def words_for(variant: Variant) -> list[Words]:
    return [HOUSE_RULES[rule] for rule in variant.rules_in_force]
