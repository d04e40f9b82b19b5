"""The names of things at the table. English keeps the game's Spanish terms, as its players do."""

from django.utils.translation import pgettext_lazy

from games.engine.calls import Kind
from games.engine.cards import NUMBER, Card
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength
from games.engine.senas import Sena
from games.table.wording import gettext as _
from games.table.wording import gettext_lazy, remembered

PHASES = {
    Phase.MUS: gettext_lazy("Mus"),
    Phase.DESCARTE: gettext_lazy("Discards"),
    Phase.GRANDE: gettext_lazy("Grande"),
    Phase.CHICA: gettext_lazy("Chica"),
    Phase.PARES: gettext_lazy("Pares"),
    Phase.JUEGO: gettext_lazy("Juego"),
    Phase.PUNTO: gettext_lazy("Punto"),
    Phase.COUNT: gettext_lazy("The count"),
}
CALLS = {
    Kind.MUS: gettext_lazy("Mus"),
    Kind.NO_HAY_MUS: gettext_lazy("No hay mus"),
    Kind.DESCARTE: gettext_lazy("Discard"),
    Kind.PASO: gettext_lazy("Paso"),
    Kind.ORDAGO: gettext_lazy("Órdago"),
    Kind.QUIERO: gettext_lazy("Quiero"),
    Kind.NO_QUIERO: gettext_lazy("No quiero"),
}
SENAS = {
    Sena.DOS_REYES: gettext_lazy("Dos reyes"),
    Sena.TRES_REYES: gettext_lazy("Tres reyes"),
    Sena.DOS_ASES: gettext_lazy("Dos ases"),
    Sena.TRES_ASES: gettext_lazy("Tres ases"),
    Sena.MEDIAS: gettext_lazy("Medias"),
    Sena.DUPLES: gettext_lazy("Duples"),
    Sena.TREINTA_Y_UNA: gettext_lazy("La una (31)"),
    Sena.CIEGO: gettext_lazy("Ciego"),
}
#: For each seña: the gesture, and the hand that it stands for.
SENA_HELP = {
    Sena.DOS_REYES: (gettext_lazy("Bite the lower lip"), gettext_lazy("A par of reyes")),
    Sena.TRES_REYES: (gettext_lazy("Bite the upper lip"), gettext_lazy("Three reyes")),
    Sena.DOS_ASES: (gettext_lazy("Tip of the tongue out"), gettext_lazy("A par of ases")),
    Sena.TRES_ASES: (gettext_lazy("Tongue out sideways"), gettext_lazy("Three ases")),
    Sena.MEDIAS: (gettext_lazy("Twist the mouth"), gettext_lazy("Any other trio")),
    Sena.DUPLES: (gettext_lazy("Raise the eyebrows"), gettext_lazy("Two pairs")),
    Sena.TREINTA_Y_UNA: (gettext_lazy("Wink"), gettext_lazy("Juego of 31")),
    Sena.CIEGO: (gettext_lazy("Shut both eyes"), gettext_lazy("No pares, no juego")),
}
_KINDS = {
    Pares.NONE: gettext_lazy("No pares"),
    Pares.PAR: gettext_lazy("Par"),
    Pares.MEDIAS: gettext_lazy("Medias"),
    Pares.DUPLES: gettext_lazy("Duples"),
}
_SUITS = {
    "o": gettext_lazy("Oros"),
    "c": gettext_lazy("Copas"),
    "e": gettext_lazy("Espadas"),
    "b": gettext_lazy("Bastos"),
}
_FIGURES = {
    1: gettext_lazy("As"),
    10: gettext_lazy("Sota"),
    11: gettext_lazy("Caballo"),
    12: gettext_lazy("Rey"),
}
_PLURALS = {
    1: pgettext_lazy("cards of a rank", "ases"),
    2: pgettext_lazy("cards of a rank", "doses"),
    3: pgettext_lazy("cards of a rank", "treses"),
    4: pgettext_lazy("cards of a rank", "cuatros"),
    5: pgettext_lazy("cards of a rank", "cincos"),
    6: pgettext_lazy("cards of a rank", "seises"),
    7: pgettext_lazy("cards of a rank", "sietes"),
    10: pgettext_lazy("cards of a rank", "sotas"),
    11: pgettext_lazy("cards of a rank", "caballos"),
    12: pgettext_lazy("cards of a rank", "reyes"),
}


def rank_name(rank: int) -> str:
    return str(_FIGURES.get(rank, rank))


@remembered
def card_name(card: Card) -> str:
    return _("%(rank)s de %(suit)s") % {"rank": rank_name(NUMBER[card]), "suit": _SUITS[card[-1]]}


@remembered
def call_name(kind: Kind, amount: int = 0, *, facing: bool = False) -> str:
    if kind is Kind.ENVIDO:
        return (_("%(amount)s más") if facing else _("Envido %(amount)s")) % {"amount": amount}
    return str(CALLS[kind])


@remembered
def pares_name(held: Strength) -> str:
    if held.pares is Pares.NONE:
        return _("no pares")
    ranks = {"rank": _PLURALS[held.paired[0]], "lower": _PLURALS[held.paired[-1]]}
    if held.pares is Pares.PAR:
        return _("par de %(rank)s") % ranks
    if held.pares is Pares.MEDIAS:
        return _("medias de %(rank)s") % ranks
    if held.paired[0] == held.paired[1]:
        return _("duples de %(rank)s") % ranks
    return _("duples de %(rank)s y %(lower)s") % ranks


def points_name(held: Strength) -> str:
    if held.real:
        return _("la real")
    pattern = _("juego of %(points)s") if held.points >= JUEGO_MINIMUM else _("%(points)s points")
    return pattern % {"points": held.points}


@remembered
def short_hand_name(held: Strength) -> str:
    points = _("la real") if held.real else held.points
    return f"{_KINDS[held.pares]} · {points}"


@remembered
def hand_name(held: Strength) -> str:
    name = f"{pares_name(held)} · {points_name(held)}"
    return name[0].upper() + name[1:]
