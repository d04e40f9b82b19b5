"""The fact that mattered most in a lance: the one that moved the chance furthest towards where it stands."""

from collections.abc import Iterator

from msgspec import Struct

from games.engine.calls import Kind
from games.engine.envites import Envite
from games.engine.lances import Phase
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.study.reasons.influences import Influences, influences_on
from games.study.reasons.kinds import Fact
from games.study.reasons.seen import Seen

#: From this percentage the pair is the favourite.
FAVOURITE = 50
#: The share of hands that beat the player's: at most for great cards, and at least for poor and awful ones.
GREAT, POOR, AWFUL = 0.15, 0.55, 0.8
#: Anything but the cards must move the chance this far to be named.
_NOTABLE = 0.05
#: These praise the player's cards, which is beside the point when the partner's would win the lance.
_OWN = (Fact.WINS_TIES, Fact.TWO_AGAINST_ONE)


class Finding(Struct, frozen=True):
    fact: Fact
    #: How far it moved the chance towards where it stands.
    weight: float = 0
    sena: Sena | None = None


def main_fact(seen: Seen, envite: Envite, percent: int, partners_share: float) -> Finding:
    moved = influences_on(seen, envite.speakers)
    # What counting hands does not explain was told by the calls.
    told = percent / 100 - moved.counted
    ahead = _rivals_ahead(seen, envite, seen.seat)
    if percent >= FAVOURITE:
        if percent == 100 and not moved.better and not (moved.equal and ahead):
            return Finding(Fact.UNBEATABLE_BY_MANO if moved.equal else Fact.UNBEATABLE)
        cards, others = _good_cards(moved, bool(ahead)), _in_favour(seen, envite, moved, told)
        if partners_share > 1 / 2:
            cards, others = Finding(Fact.PARTNER_IS_LIKELIER), (one for one in others if one.fact not in _OWN)
    elif not moved.better and ahead:
        same = any(_signed_31(seen, seat) for seat in ahead) and not seen.held.real
        return Finding(Fact.RIVAL_SIGNED_THE_SAME if same else Fact.LOSES_TIES)
    elif _signed_31(seen, seen.partner) and _rivals_ahead(seen, envite, seen.partner):
        return Finding(Fact.PARTNER_LOSES_TIES)
    else:
        cards, others = _poor_cards(moved), _against(seen, envite, moved, told)
    notable = (one for one in others if one.weight >= _NOTABLE)
    return max([cards, *notable], key=lambda one: one.weight)


def _good_cards(moved: Influences, loses_ties: bool) -> Finding:
    if not moved.better and moved.equal and loses_ties:
        return Finding(Fact.ONLY_A_TIE_LOSES, moved.cards)
    if moved.better + moved.equal >= 1 / 2:
        return Finding(Fact.CARDS)
    return Finding(Fact.GREAT_CARDS if moved.better + moved.equal <= GREAT else Fact.GOOD_CARDS, moved.cards)


def _poor_cards(moved: Influences) -> Finding:
    """Cards are weighed by the hands that beat them, since the pair's chance leans on the partner's."""
    if moved.better >= POOR:
        return Finding(Fact.AWFUL_CARDS if moved.better >= AWFUL else Fact.POOR_CARDS, moved.better - 1 / 2)
    return Finding(Fact.MIDDLING_CARDS if moved.better > GREAT else Fact.CARDS, max(-moved.cards, 0))


def _in_favour(seen: Seen, envite: Envite, moved: Influences, told: float) -> Iterator[Finding]:
    for (seat, sena), change in moved.senas.items():
        fact = Fact.PARTNER_SIGNED_STRONG if seat == seen.partner else Fact.RIVAL_SIGNED_WEAK
        yield Finding(fact, change, sena)
    if seen.partner in envite.speakers and len(envite.speakers) == 3:
        yield Finding(Fact.TWO_AGAINST_ONE, moved.declarations)
    if not _rivals_ahead(seen, envite, seen.seat):
        yield Finding(Fact.WINS_TIES, moved.mano)
    lance, rivals, cutters = envite.lance, set(seen.rivals), seen.said(Phase.MUS, Kind.NO_HAY_MUS)
    quiet, high = envite.bettor is None, lance not in (Phase.CHICA, Phase.PUNTO)
    signs = {
        Fact.PARTNER_BET: seen.partner in seen.said(lance, Kind.ENVIDO),
        Fact.PARTNER_CLAIMS: seen.partner_told(Phrase.LLEVO),
        Fact.RIVALS_PASSED: quiet and rivals & set(envite.speakers) <= seen.said(lance, Kind.PASO),
        Fact.PARTNER_CUT: high and seen.partner in cutters,
        Fact.RIVALS_CUT_WITH_HIGH_CARDS: quiet and lance is Phase.CHICA and bool(rivals & cutters),
        Fact.RIVALS_WANTED_MUS: quiet and high and rivals <= seen.said(Phase.MUS, Kind.MUS),
    }
    yield from _first_of(signs, told)


def _against(seen: Seen, envite: Envite, moved: Influences, told: float) -> Iterator[Finding]:
    for (seat, sena), change in moved.senas.items():
        fact = Fact.PARTNER_SIGNED_WEAK if seat == seen.partner else Fact.RIVAL_SIGNED_STRONG
        yield Finding(fact, -change, sena)
    lance, rivals = envite.lance, set(seen.rivals) & set(envite.speakers)
    high = lance not in (Phase.CHICA, Phase.PUNTO)
    cut = high and bool(rivals & seen.said(Phase.MUS, Kind.NO_HAY_MUS))
    raised = bool(seen.said(lance, Kind.ENVIDO) - rivals)
    if lance in (Phase.PARES, Phase.JUEGO) and len(rivals) == 2:
        if cut and not raised and not envite.ordago:
            yield Finding(Fact.CUT_AND_BOTH_HOLD, max(-moved.declarations, 0) + max(-told, 0))
        yield Finding(Fact.BOTH_HOLD if seen.partner in envite.speakers else Fact.ALONE, -moved.declarations)
    if _rivals_ahead(seen, envite, seen.seat):
        yield Finding(Fact.LOSES_TIES, -moved.mano)
    signs = {
        Fact.RIVALS_SAID_ORDAGO: envite.ordago,
        Fact.RIVALS_RAISED: raised,
        Fact.RIVALS_BET: envite.bettor is not None,
        Fact.PARTNER_HAS_NOTHING: seen.partner_told(Phrase.NADA),
        Fact.RIVALS_CUT: cut,
        Fact.RIVAL_DREW_ONE: high and any(seen.drew(seat) == 1 for seat in rivals),
        Fact.PARTNER_PASSED: seen.partner in seen.said(lance, Kind.PASO),
    }
    yield from _first_of(signs, -told)


def _first_of(signs: dict[Fact, bool], weight: float) -> list[Finding]:
    """The most telling that holds takes the credit for all that the calls told."""
    return [Finding(fact, weight) for fact, holds in signs.items() if holds][:1]


def _rivals_ahead(seen: Seen, envite: Envite, seat: int) -> list[int]:
    """Those who would win a tie with that seat."""
    return [one for one in envite.speakers[: envite.speakers.index(seat)] if one in seen.rivals]


def _signed_31(seen: Seen, seat: int) -> bool:
    """It settles only the Juego."""
    return seen.view.phase is Phase.JUEGO and Sena.TREINTA_Y_UNA in seen.view.senas[seat]
