"""A decision's choices, and the order in which a club player would think of them."""

from itertools import combinations
from statistics import fmean

import numpy as np

from games.bots.discards import best_discard
from games.bots.from_views import read
from games.bots.hands import LANCE_NUMBER
from games.bots.hard import trained
from games.bots.hearsay import current_talk, situation_heard
from games.bots.last_chance import HOPELESS, WITHIN_REACH, chance_if_quiet, must_fight
from games.bots.playouts import Choice
from games.bots.situation import Situation
from games.engine.calls import Call, Kind
from games.engine.cards import HAND_SIZE, RANK
from games.engine.lances import Phase
from games.engine.seats import pair_of, partner_of
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.engine.view import SeatView

#: The envidos that have a button of their own.
BETS = (2, 5)
#: Chances in the lance. A bet from less than `FAVOURITE` is a bluff.
FAVOURITE, STRONG, VERY_STRONG, NEAR_CERTAIN = 0.5, 0.6, 0.7, 0.9
#: With this rough chance of the game or less, the play-outs are asked whether to fight.
DESPERATE = 0.25
#: In piedras, with what the partner's señas and words add. An average hand is worth nearly 9.
WORTH_CUTTING = 10.3
#: Beyond these there is nothing to weigh: hand values, and rough chances in the lance.
_CLEAR_MUS, _CLEAR_CUT = 8.3, 12
_CLEAR_PASO, _CLEAR_REFUSAL = 0.42, 0.15
_SENAS_TO_CUT_ON = {Sena.DUPLES, Sena.TRES_REYES, Sena.TRES_ASES, Sena.MEDIAS}
#: A hand is early while both pairs are further than this from the target.
EARLY_DISTANCE = 10


def choices_at(view: SeatView, *, may_defer: bool) -> list[Choice]:
    """One for each button, or each different discard. The usual discard is the first."""
    seat = _seat(view)
    if view.phase is Phase.DESCARTE:
        throws = [cards for count in range(HAND_SIZE) for cards in combinations(view.cards, count + 1)]
        distinct: dict[object, Choice] = {}
        for cards in (best_discard(view.cards, view.variant), *throws):
            call = Call(seat, Kind.DESCARTE, cards=cards)
            distinct.setdefault(meaning(call, view), Choice(call))
        return list(distinct.values())
    choices = [Choice(Call(seat, kind)) for kind in view.legal if kind is not Kind.ENVIDO]
    if Kind.ENVIDO in view.legal and view.envite:
        # More piedras mean nothing once the stake would take either pair out.
        room = view.target - min(view.score) - view.envite.stake
        useful = [bet for bet, smaller in zip(BETS, (0, *BETS), strict=False) if smaller < room]
        choices += [Choice(Call(seat, Kind.ENVIDO, bet)) for bet in useful]
    if may_defer and partner_is_asked(view):
        choices.append(Choice(Call(seat, Kind.NO_QUIERO), defers=True))
    return choices


def meaning(call: Call, view: SeatView) -> tuple[Kind, int, tuple[int, ...]]:
    """Equal for calls that differ only in suits, or in the order of their cards."""
    return call.kind, call.amount, tuple(sorted(RANK[view.reyes][card] for card in call.cards))


def clear_choice(view: SeatView, choices: list[Choice]) -> Choice | None:
    """The choice that the cards, the señas and the score settle alone, if there is one."""
    near_the_end = view.target - max(view.score) <= WITHIN_REACH
    if view.phase is Phase.DESCARTE:
        return None if near_the_end else choices[0]
    seen, kind = _situation(view), None
    if view.phase is Phase.MUS:
        if not near_the_end and not current_talk(view):
            poor = seen.value[0] < _CLEAR_MUS and _partners_senas(view) <= {Sena.CIEGO, Sena.DOS_ASES}
            kind = Kind.NO_HAY_MUS if seen.value[0] > _CLEAR_CUT else Kind.MUS if poor else None
    elif must_say_ordago(view):
        kind = Kind.ORDAGO
    elif not is_desperate(view):
        # The odds ignore the bets, and Hard's reading of them suits only some rivals, so both must agree.
        chance = max(seen.now.pair[0], trained().policy.lance_chances(seen)[0, LANCE_NUMBER[view.phase]])
        if Kind.PASO in view.legal:
            kind = Kind.PASO if chance < _CLEAR_PASO else None
        elif chance < min(_CLEAR_REFUSAL, seen.break_even[0] * 2 / 3):
            kind = Kind.NO_QUIERO
    return Choice(Call(_seat(view), kind)) if kind else None


def in_usual_order(
    view: SeatView, choices: list[Choice], lances: dict[Phase, float], partners_share: float
) -> list[Choice]:
    """The plain choices, the most conventional first. No bluff is among them."""
    if view.phase is Phase.DESCARTE:
        return choices
    habits = _habits(view, fmean(lances.values()), partners_share)
    named = {"defer" if one.defers else one.call.words: one for one in choices}
    if habits[0] == "defer" and "defer" in named:
        # A no quiero would leave it to the partner too, but reads as giving up a lance that the pair holds.
        habits.remove(Kind.NO_QUIERO)
        # And whoever holds the cards is the one to raise on them.
        named = {name: one for name, one in named.items() if one.call.kind not in (Kind.ENVIDO, Kind.ORDAGO)}
    return [named[habit] for habit in habits if habit in named]


def fighting_choice(view: SeatView) -> Choice:
    """To say órdago, or to accept one."""
    return Choice(Call(_seat(view), Kind.ORDAGO if Kind.ORDAGO in view.legal else Kind.QUIERO))


def partner_is_asked(view: SeatView) -> bool:
    return Kind.QUIERO in view.legal and partner_of(_seat(view)) in view.to_act


def deje_loses(view: SeatView) -> bool:
    return view.envite is not None and view.envite.deje >= _rivals_need(view)


def is_early(view: SeatView) -> bool:
    return view.target - max(view.score) > EARLY_DISTANCE


def must_say_ordago(view: SeatView) -> bool:
    """Where every computer player would. A play-out of paso would only count on the partner to say it."""
    return Kind.PASO in view.legal and not is_early(view) and bool(must_fight(_situation(view))[0])


def is_desperate(view: SeatView) -> bool:
    """In a lance: the rivals are close to the target, and will probably win if the pair passes or refuses."""
    if view.envite is None or _rivals_need(view) - view.envite.deje > EARLY_DISTANCE:
        return False
    return deje_loses(view) or bool(chance_if_quiet(_situation(view), np.arange(1))[0] <= DESPERATE)


def is_worth_cutting(view: SeatView, chance: float) -> bool:
    """`chance` is the pair's mean over the four lances."""
    partner = partner_of(_seat(view))
    if any((said.seat, said.phrase) == (partner, Phrase.CORTA) for said in current_talk(view)):
        return True
    if _partners_senas(view) & _SENAS_TO_CUT_ON:
        return True
    seen = _situation(view)
    return chance >= STRONG or bool(max(seen.value[0], seen.backed_value[0]) > WORTH_CUTTING)


def _habits(view: SeatView, chance: float, partners_share: float) -> list[str]:
    if view.phase is Phase.MUS:
        cuts = is_worth_cutting(view, chance)
        return [Kind.NO_HAY_MUS, Kind.MUS] if cuts else [Kind.MUS, Kind.NO_HAY_MUS]
    if must_say_ordago(view):
        return [Kind.ORDAGO]
    bets = _plain_bets(view, chance)
    if Kind.PASO in view.legal:
        envidos = [bet for bet in bets if bet != Kind.ORDAGO]
        return [*envidos, Kind.PASO, *bets[len(envidos) :]] if chance >= STRONG else [Kind.PASO, *bets]
    if deje_loses(view):
        return [Kind.QUIERO, *bets]
    if chance < HOPELESS:
        return [Kind.NO_QUIERO]
    stakes_the_game = view.envite is not None and view.envite.ordago and is_early(view)
    if chance < (VERY_STRONG if stakes_the_game else FAVOURITE):
        return [Kind.NO_QUIERO, "defer", Kind.QUIERO]
    if partners_share > 1 / 2:
        return ["defer", Kind.QUIERO, *bets, Kind.NO_QUIERO]
    if chance >= NEAR_CERTAIN:
        return [*bets[:-1], Kind.QUIERO, bets[-1], "defer", Kind.NO_QUIERO]
    return [Kind.QUIERO, *bets, "defer", Kind.NO_QUIERO]


def _plain_bets(view: SeatView, chance: float) -> list[str]:
    """The smallest first. Early in a game, an órdago is only ever a raise on cards that can hardly lose."""
    small, large = (f"{Kind.ENVIDO} {bet}" for bet in BETS)
    least = {small: FAVOURITE, large: VERY_STRONG}
    if not is_early(view):
        least[Kind.ORDAGO] = FAVOURITE
    elif Kind.QUIERO in view.legal:
        least[Kind.ORDAGO] = NEAR_CERTAIN
    return [bet for bet, needed in least.items() if chance >= needed]


def _situation(view: SeatView) -> Situation:
    # The partner is taken for a person, so that only the señas that it has made count.
    humans = frozenset({partner_of(_seat(view))})
    return situation_heard(read([view], humans), [view], humans)


def _partners_senas(view: SeatView) -> set[Sena]:
    return set(view.senas[partner_of(_seat(view))])


def _rivals_need(view: SeatView) -> int:
    return view.target - view.score[1 - pair_of(_seat(view))]


def _seat(view: SeatView) -> int:
    if view.seat is None or not view.legal:
        raise ValueError("it is not this viewer's turn")
    return view.seat
