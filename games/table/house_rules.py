"""The words for each house rule. Forms, summaries, the help and the guide all loop over them."""

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games.engine.variant import HouseRule, Variant
from games.table.region import Region, Regions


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


class HouseRulesHelp(Region, frozen=True):
    template = "games/_house_rules.html"

    variant: Variant
    #: The rules that this table plays, or else all the others.
    in_force: bool

    @property
    def rules(self) -> list[Words]:
        played = self.variant.rules_in_force
        return [words for rule, words in HOUSE_RULES.items() if (rule in played) == self.in_force]


def help_regions(variant: Variant) -> Regions:
    return {
        "house-rules": HouseRulesHelp(variant, in_force=True),
        "other-house-rules": HouseRulesHelp(variant, in_force=False),
    }
