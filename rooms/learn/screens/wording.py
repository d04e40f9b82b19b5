"""A hint in a player's words: the reason first, and then the figures."""

from django.utils.translation import gettext as _
from msgspec import Struct

from games.bots.playouts import Choice
from games.engine.envites import Envite
from games.engine.view import SeatView
from games.study.advice import Advice
from games.study.reasons import Reason, reason_for
from games.table import reasons
from games.table.remarks import call_words, chances, outlook, percent


class Hint(Struct, frozen=True):
    """Each part but the call may be empty."""

    call: str
    reason: str
    warning: str
    figures: str
    bluff: str


def hint_for(view: SeatView, advice: Advice) -> Hint:
    reason = reason_behind(view, advice)
    return Hint(
        advice_words(advice, view.envite),
        reasons.sentences(reason),
        reasons.warning(reason),
        f"{chances(advice.lances)} {_outlook(advice, view.envite)}".strip(),
        _bluff(advice, view.envite),
    )


def reason_behind(view: SeatView, advice: Advice) -> Reason:
    choice, share = Choice(advice.call, advice.defers), advice.partners_share
    return reason_for(view, choice, advice.lances, partners_share=share, last_chance=advice.last_chance)


def advice_words(advice: Advice, envite: Envite | None) -> str:
    """A hint shows the cards to throw as pictures."""
    return _("Discard") if advice.call.cards else call_words(advice.call, envite, advice.defers)


def _outlook(advice: Advice, envite: Envite | None) -> str:
    if advice.chance is None:
        return ""
    other = advice.runner_up
    if other is None or other.choice.call.cards:
        return outlook(advice.chance)
    return outlook(advice.chance, (call_words(other.choice.call, envite, other.choice.defers), other.chance))


def _bluff(advice: Advice, envite: Envite | None) -> str:
    bluff = advice.bluff
    if bluff is None or round(100 * bluff.chance) <= round(100 * (advice.chance or 0)):
        return ""
    terms = {"call": call_words(bluff.choice.call, envite), "chance": percent(bluff.chance)}
    return _("If you like a bluff: “%(call)s” gives %(chance)s against these rivals.") % terms
