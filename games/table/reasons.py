"""The coach's reason as a teacher would say it."""

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength
from games.engine.senas import Sena
from games.study.reasons import Plan, Reason
from games.table import words
from games.table.card_names import card_names
from games.table.reason_sentences import FACTS, FALLS_SHORT, NO_CHANCE, PLANS

ORDAGO_WARNING = gettext_lazy("An órdago stakes the whole game.")
_AT_LANCE = {
    Phase.GRANDE: gettext_lazy("at Grande"),
    Phase.CHICA: gettext_lazy("at Chica"),
    Phase.PARES: gettext_lazy("at Pares"),
    Phase.JUEGO: gettext_lazy("at Juego"),
    Phase.PUNTO: gettext_lazy("at Punto"),
}
_PIPS = {
    2: pgettext_lazy("a rank, as it is said", "2"),
    3: pgettext_lazy("a rank, as it is said", "3"),
    4: pgettext_lazy("a rank, as it is said", "4"),
    5: pgettext_lazy("a rank, as it is said", "5"),
    6: pgettext_lazy("a rank, as it is said", "6"),
    7: pgettext_lazy("a rank, as it is said", "7"),
}
_WITH_ARTICLE = {
    Pares.PAR: pgettext_lazy("a par, within a sentence", "a %(pares)s"),
    Pares.MEDIAS: pgettext_lazy("medias, within a sentence", "%(pares)s"),
    Pares.DUPLES: pgettext_lazy("duples, within a sentence", "%(pares)s"),
}
_ALIKE = {
    2: gettext_lazy("two %(rank)s"),
    3: gettext_lazy("three %(rank)s"),
    4: gettext_lazy("four %(rank)s"),
}


def sentences(reason: Reason, *, with_plan: bool = True) -> str:
    """The fact, and then what to do about it."""
    ours, theirs = reason.needs
    hand = _hand(reason.held, reason.phase)
    terms = {
        "hand": hand,
        "not_enough": (NO_CHANCE if reason.hopeless else FALLS_SHORT) % {"hand": hand},
        "lance": _AT_LANCE.get(reason.phase, ""),
        "declared": words.PHASES[reason.phase].lower(),
        "sena": _sena(reason.sena) if reason.sena else "",
        "ours": ours,
        "theirs": theirs,
        "gap": abs(ours - theirs),
        "deje": reason.deje,
        "stake": reason.stake,
    }
    said = [FACTS[reason.fact]] if reason.fact else []
    said += [PLANS[reason.plan]] if reason.plan and with_plan else []
    return " ".join(str(capfirst(one % terms)) for one in said)


def warning(reason: Reason) -> str:
    """For an órdago, unless the plan says as much."""
    return str(ORDAGO_WARNING) if reason.stakes_game and reason.plan is not Plan.REFUSE_ORDAGO else ""


def _sena(sena: Sena) -> str:
    return str(JUEGO_MINIMUM) if sena is Sena.TREINTA_Y_UNA else words.SENAS[sena].lower()


def _hand(held: Strength, phase: Phase) -> str:
    """The part of it that counts in the phase, as players name it: "two reyes", "as-4", "31"."""
    points = _("la real") if held.real else str(held.points)
    match phase:
        case Phase.GRANDE | Phase.CHICA:
            ranks = held.ranks if phase is Phase.GRANDE else held.ranks[::-1]
            return _cards(ranks[: max(ranks.count(ranks[0]), 2)])
        case Phase.DESCARTE:
            return _cards(held.ranks)
        case Phase.JUEGO | Phase.PUNTO:
            return points
        case Phase.MUS if held.has_juego and held.pares in (Pares.PAR, Pares.MEDIAS):
            return _("%(pares)s and %(points)s") % {"pares": _pares(held), "points": points}
        case Phase.MUS if held.has_juego and not held.pares:
            return words.points_name(held)
    return _pares(held)


def _pares(held: Strength) -> str:
    name = words.pares_name(held)
    return _WITH_ARTICLE[held.pares] % {"pares": name} if held.pares else name


def _cards(ranks: tuple[int, ...]) -> str:
    names = [str(_PIPS.get(rank) or words.rank_name(rank)).lower() for rank in ranks]
    if len(ranks) == 1:
        # Translators: the rank may be of either gender.
        return pgettext("one card", "your %(rank)s") % {"rank": names[0]}
    if len(set(ranks)) == 1:
        return str(_ALIKE[len(ranks)]) % {"rank": card_names().plurals[ranks[0]]}
    return "-".join(names)
