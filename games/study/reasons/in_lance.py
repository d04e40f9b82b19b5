"""The reason for a call in a lance."""

from games.bots.playouts import Choice
from games.engine.calls import Kind
from games.engine.envites import Envite
from games.engine.lances import Phase
from games.engine.view import SeatView
from games.study.reasons.facts import FAVOURITE, main_fact
from games.study.reasons.kinds import Fact, Plan, Reason
from games.study.reasons.seen import LEAD, NEARLY_OUT, Seen

#: From this percentage the pair is well ahead. Between it and its mirror the lance is close.
CLEAR = 60
#: From this percentage the cards explain an órdago, whatever the score.
_REASON_ENOUGH = 90
#: Below the first a last bet is a bluff, and the partner is no hope. Below the second nothing is.
_SOME_HOPE, _ANY_HOPE = 25, 10
_AGAINST_THE_PARTNER = (Fact.PARTNER_SIGNED_WEAK, Fact.PARTNER_HAS_NOTHING, Fact.PARTNER_PASSED)
_BY_THE_SCORE_ALONE = (Plan.DEJE_LOSES, Plan.FIGHT_AS_UNDERDOG, Plan.FIGHT_WITH_A_BLUFF)


def for_call(
    view: SeatView, choice: Choice, percent: int, partners_share: float, last_chance: bool
) -> Reason:
    """`percent` is the pair's chance in the lance, as it is shown."""
    seen, envite, kind = Seen(view), view.envite, choice.call.kind
    assert envite is not None
    found = main_fact(seen, envite, percent, partners_share)
    on_partner = partners_share > 1 / 2 and found.fact not in _AGAINST_THE_PARTNER
    if choice.defers:
        plan = Plan.PARTNER_ANSWERS if on_partner and percent >= FAVOURITE else Plan.HEAR_PARTNER
    elif kind is Kind.PASO:
        plan = _passing(seen, envite, percent)
    elif kind is Kind.NO_QUIERO:
        left_to_partner = on_partner and seen.partner in envite.asked and percent >= _SOME_HOPE
        plan = Plan.LEAVE_TO_PARTNER if left_to_partner else _refusing(seen, envite, percent)
    elif kind is Kind.QUIERO and envite.deje >= seen.needs[1]:
        plan = Plan.DEJE_LOSES
    elif last_chance:
        plan = _fighting(kind, percent)
    elif kind is Kind.QUIERO:
        plan = _accepting(seen, envite, percent)
    else:
        plan = _betting(seen, envite, kind, percent)
    return Reason(
        view.phase,
        seen.held,
        None if plan in _BY_THE_SCORE_ALONE else found.fact,
        plan,
        found.sena,
        seen.needs,
        envite.deje,
        envite.stake,
        hopeless=percent < _ANY_HOPE,
        stakes_game=envite.ordago or kind is Kind.ORDAGO,
    )


def _passing(seen: Seen, envite: Envite, percent: int) -> Plan:
    if percent < FAVOURITE:
        more_to_come = envite.lance in (Phase.GRANDE, Phase.CHICA)
        return Plan.PASS_FOR_A_BETTER_LANCE if seen.is_pressed and more_to_come else Plan.PASS
    if seen.needs[0] <= NEARLY_OUT and seen.lead >= LEAD:
        return Plan.PASS_WITH_THE_LEAD
    if percent < CLEAR:
        return Plan.PASS_WHEN_CLOSE
    later = envite.speakers[envite.speakers.index(seen.seat) :]
    return Plan.PASS_TO_TRAP if set(later) & set(seen.rivals) else Plan.PASS_ANYWAY


def _refusing(seen: Seen, envite: Envite, percent: int) -> Plan:
    if percent >= FAVOURITE:
        return Plan.REFUSE_WITH_THE_LEAD if seen.lead >= LEAD else Plan.REFUSE_ANYWAY
    return Plan.REFUSE_ORDAGO if envite.ordago else Plan.REFUSE


def _fighting(kind: Kind, percent: int) -> Plan:
    if percent < _SOME_HOPE and kind is not Kind.QUIERO:
        return Plan.FIGHT_WITH_A_BLUFF
    return Plan.FIGHT if percent >= FAVOURITE else Plan.FIGHT_AS_UNDERDOG


def _accepting(seen: Seen, envite: Envite, percent: int) -> Plan:
    if percent >= CLEAR:
        return Plan.ACCEPT
    if envite.ordago and seen.lead - envite.deje <= -LEAD:
        return Plan.ACCEPT_FROM_BEHIND
    return Plan.ACCEPT_WHEN_CLOSE if percent > 100 - CLEAR else Plan.ACCEPT_FOR_THE_PRICE


def _betting(seen: Seen, envite: Envite, kind: Kind, percent: int) -> Plan:
    if kind is Kind.ORDAGO and seen.lead <= -LEAD and percent < _REASON_ENOUGH:
        return Plan.ORDAGO_FROM_BEHIND
    if percent < CLEAR:
        return Plan.BLUFF if percent < FAVOURITE else Plan.BET_WHEN_CLOSE
    if kind is Kind.ORDAGO:
        return Plan.ORDAGO
    return Plan.BET if envite.bettor is None else Plan.RAISE
