"""The names of things at the table. English keeps the game's Spanish terms, as its players do."""

from django.utils.translation import pgettext_lazy

from games.engine.calls import Kind
from games.engine.cards import NUMBER, Card
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength
from games.engine.senas import Sena
from games.table.card_names import card_names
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
#: Players have their own words for the usual bets, by (amount, whether it raises): "Envido", "Dos más".
_USUAL_BETS = {
    (2, False): pgettext_lazy("said aloud", "Envido 2"),
    (2, True): pgettext_lazy("said aloud", "2 más"),
    (5, True): pgettext_lazy("said aloud", "5 más"),
}
RAISE_BUTTONS = {2: pgettext_lazy("button that raises", "+2"), 5: pgettext_lazy("button that raises", "+5")}


def rank_name(rank: int) -> str:
    return str(card_names().figures.get(rank, rank))


@remembered
def card_name(card: Card) -> str:
    names = card_names()
    return names.card % {"rank": rank_name(NUMBER[card]), "suit": names.suits[card[-1]]}


@remembered
def call_name(kind: Kind, amount: int = 0, *, facing: bool = False) -> str:
    if kind is Kind.ENVIDO:
        if (amount, facing) in _USUAL_BETS:
            return str(_USUAL_BETS[amount, facing])
        return (_("%(amount)s más") if facing else _("Envido %(amount)s")) % {"amount": amount}
    return str(CALLS[kind])


@remembered
def pares_name(held: Strength) -> str:
    if held.pares is Pares.NONE:
        return _("no pares")
    names = card_names()
    ranks = {"rank": names.plurals[held.paired[0]], "lower": names.plurals[held.paired[-1]]}
    if held.pares is Pares.PAR:
        return names.par % ranks
    if held.pares is Pares.MEDIAS:
        return names.medias % ranks
    if held.paired[0] == held.paired[1]:
        return names.four_alike % ranks
    return names.duples % ranks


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


@remembered
def name_in_lance(held: Strength, lance: Phase) -> str:
    """The part of a hand that the lance compares."""
    if lance in (Phase.GRANDE, Phase.CHICA):
        return "-".join(map(rank_name, held.ranks[::-1] if lance is Phase.CHICA else held.ranks))
    return pares_name(held) if lance is Phase.PARES else points_name(held)
