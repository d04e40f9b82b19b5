"""Which señas a hand allows, and when they may pass."""

from enum import StrEnum

from games.engine.cards import AS, REY
from games.engine.hand import Hand
from games.engine.lances import JUEGO_MINIMUM, Pares, Phase, Strength


class Sena(StrEnum):
    DUPLES = "duples"
    TRES_REYES = "tres_reyes"
    TRES_ASES = "tres_ases"
    MEDIAS = "medias"
    DOS_REYES = "dos_reyes"
    DOS_ASES = "dos_ases"
    TREINTA_Y_UNA = "treinta_y_una"
    CIEGO = "ciego"


_NAMED_BY_RANK = {
    (Pares.MEDIAS, REY): Sena.TRES_REYES,
    (Pares.MEDIAS, AS): Sena.TRES_ASES,
    (Pares.PAR, REY): Sena.DOS_REYES,
    (Pares.PAR, AS): Sena.DOS_ASES,
}
_NAMED_BY_KIND = {Pares.DUPLES: Sena.DUPLES, Pares.MEDIAS: Sena.MEDIAS}


def true_senas(held: Strength) -> tuple[Sena, ...]:
    if held.pares is Pares.NONE:
        for_pares = None if held.has_juego else Sena.CIEGO
    else:
        for_pares = _NAMED_BY_RANK.get((held.pares, held.paired[0])) or _NAMED_BY_KIND.get(held.pares)
    for_juego = Sena.TREINTA_Y_UNA if held.points == JUEGO_MINIMUM else None
    return tuple(sena for sena in (for_pares, for_juego) if sena)


def senas_may_pass(hand: Hand) -> bool:
    if hand.phase is Phase.MUS:
        return not hand.deal.corrido
    return hand.phase not in (Phase.DESCARTE, Phase.COUNT)


def allowed_senas(hand: Hand, seat: int) -> tuple[Sena, ...]:
    return true_senas(hand.deal.variant.strength(hand.cards[seat])) if senas_may_pass(hand) else ()
