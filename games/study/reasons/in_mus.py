"""The reason for cutting, for asking for mus, and for a discard."""

from games.bots.discards import best_discard
from games.engine.calls import Call, Kind
from games.engine.cards import AS, REY, SOTA
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.engine.view import SeatView
from games.study.reasons.kinds import Fact, Plan, Reason
from games.study.reasons.seen import NEARLY_OUT, Seen

#: The señas of a hand worth cutting for, the best first.
_GOOD_SENAS = (Sena.DUPLES, Sena.TRES_REYES, Sena.TREINTA_Y_UNA, Sena.MEDIAS, Sena.TRES_ASES, Sena.DOS_REYES)
_LOW_CARD = 5


def for_mus(view: SeatView, call: Call) -> Reason:
    seen = Seen(view)
    fact, sena, plan = _cutting(seen) if call.kind is Kind.NO_HAY_MUS else _drawing(seen)
    return Reason(Phase.MUS, seen.held, fact, plan, sena, seen.needs)


def for_discard(view: SeatView, call: Call) -> Reason:
    kept, usual = (
        view.variant.strength(card for card in view.cards if card not in thrown)
        for thrown in (call.cards, best_discard(view.cards, view.variant))
    )
    return Reason(Phase.DESCARTE, kept, _kept(kept), None if kept == usual else Plan.UNUSUAL_DISCARD)


def _cutting(seen: Seen) -> tuple[Fact, Sena | None, Plan]:
    own = _own(seen.held)
    plan = Plan.CUT_NEAR_THE_END if seen.needs[0] <= NEARLY_OUT else Plan.CUT
    if seen.is_pressed:
        plan = Plan.CUT_TO_FIGHT
    if own is Fact.MADE_HAND:
        return own, None, plan
    if seen.partner_told(Phrase.CORTA):
        return Fact.PARTNER_SAYS_CUT, None, plan
    if sena := _best_sena(seen, seen.partner):
        return Fact.PARTNER_SIGNED, sena, plan
    if any(Sena.CIEGO in seen.view.senas[seat] for seat in seen.rivals):
        return Fact.RIVAL_IS_BLIND, None, plan
    return own, None, Plan.CUT_TO_DENY if plan is Plan.CUT and own is not Fact.FAIR_HAND else plan


def _drawing(seen: Seen) -> tuple[Fact, Sena | None, Plan]:
    own = _own(seen.held)
    if own in (Fact.NO_HAND, Fact.SMALL_HAND):
        return own, None, Plan.DRAW
    if sena := _best_sena(seen, *seen.rivals):
        return Fact.RIVAL_SIGNED, sena, Plan.DRAW
    if seen.partner_told(Phrase.DALE_MUS):
        return Fact.PARTNER_SAYS_MUS, None, Plan.DRAW
    if Sena.CIEGO in seen.view.senas[seen.partner] and own is not Fact.MADE_HAND:
        return Fact.PARTNER_IS_BLIND, None, Plan.DRAW
    return own, None, Plan.DRAW_ANYWAY


def _own(held: Strength) -> Fact:
    if held.pares > Pares.PAR or held.points == JUEGO_MINIMUM or (held.pares and held.has_juego):
        return Fact.MADE_HAND
    if held.has_juego or held.paired == (REY,):
        return Fact.FAIR_HAND
    return Fact.SMALL_HAND if held.pares else Fact.NO_HAND


def _best_sena(seen: Seen, *seats: int) -> Sena | None:
    return next((sena for sena in _GOOD_SENAS if any(sena in seen.view.senas[seat] for seat in seats)), None)


def _kept(kept: Strength) -> Fact:
    """It must account for every card that is kept."""
    ranks = set(kept.ranks)
    if not ranks:
        return Fact.KEEPS_NOTHING
    if ranks == {REY}:
        return Fact.KEEPS_REYES
    if kept.points == JUEGO_MINIMUM - 1:
        return Fact.KEEPS_THIRTY
    if kept.pares:
        return Fact.KEEPS_ASES if ranks == {AS} else Fact.KEEPS_PARES
    if min(ranks) >= SOTA:
        return Fact.KEEPS_FIGURES
    return Fact.KEEPS_LOW_CARDS if max(ranks) <= _LOW_CARD else Fact.KEEPS_SOME
