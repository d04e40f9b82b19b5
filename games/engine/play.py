"""The one gate for every call, whoever makes it."""

from msgspec.structs import replace

from games.engine import count
from games.engine.calls import Call, IllegalCallError, Kind, Refusal
from games.engine.chance import Draw
from games.engine.envites import MINIMUM_BET, Envite
from games.engine.events import Called, Declared, DejePaid, How, ManoMoved, Opened, Settled
from games.engine.hand import Hand
from games.engine.lances import Phase
from games.engine.mus import discard
from games.engine.seats import next_seat, pair_of, speaking_order

_FOLLOWING = {Phase.GRANDE: Phase.CHICA, Phase.CHICA: Phase.PARES, Phase.PARES: Phase.JUEGO}


def apply(hand: Hand, call: Call, draw: Draw) -> Hand:
    """The hand after the call; what it brought about is at the end of `events`.

    Raises `IllegalCallError`. `draw` is used only when the call is a round's last discard.
    """
    check(hand, call)
    envite = hand.envite
    facing = envite is not None and envite.bettor is not None
    called = Called(call.seat, hand.phase, call.kind, call.amount, facing)
    still_asked = len(hand.to_act) > 1 and call.kind is Kind.NO_QUIERO
    hand = replace(
        hand,
        calls=(*hand.calls, call),
        events=(*hand.events, called),
        question=hand.question + (0 if still_asked or call.kind is Kind.DESCARTE else 1),
    )
    if envite:
        outcome = envite.after(call, hand.deal.variant)
        if isinstance(outcome, Settled):
            return _settle(hand, outcome)
        return replace(hand, envite=outcome, to_act=outcome.asked)
    if call.kind is Kind.DESCARTE:
        return discard(hand, call, draw)
    if call.kind is Kind.NO_HAY_MUS:
        return _cut(hand, call.seat)
    if next_seat(call.seat) == hand.mano:
        return replace(hand, phase=Phase.DESCARTE, to_act=speaking_order(hand.mano))
    return replace(hand, to_act=(next_seat(call.seat),))


def check(hand: Hand, call: Call) -> None:
    """Raise `IllegalCallError` with the first reason why the call is not allowed."""
    if call.kind not in hand.legal(call.seat):
        raise IllegalCallError(_why_not(hand, call))
    if call.kind is Kind.ENVIDO and not MINIMUM_BET <= call.amount <= hand.deal.target:
        raise IllegalCallError(Refusal.BET_SIZE)
    if call.kind is Kind.DESCARTE:
        if not call.cards or len(set(call.cards)) < len(call.cards):
            raise IllegalCallError(Refusal.DISCARD_SIZE)
        if not set(call.cards) <= set(hand.cards[call.seat]):
            raise IllegalCallError(Refusal.NOT_YOUR_CARD)


def _why_not(hand: Hand, call: Call) -> Refusal:
    envite = hand.envite
    if hand.over:
        return Refusal.HAND_OVER
    if envite and call.seat not in envite.speakers:
        return Refusal.NOT_A_HOLDER
    if call.seat not in hand.to_act:
        return Refusal.OUT_OF_TURN
    if envite and envite.ordago:
        return Refusal.ORDAGO_STANDS
    if envite and call.kind is Kind.ENVIDO:
        return Refusal.STAKE_AT_TARGET
    return Refusal.WRONG_CALL


def _cut(hand: Hand, seat: int) -> Hand:
    if hand.deal.corrido and seat != hand.mano:
        hand = replace(hand, mano=seat, events=(*hand.events, ManoMoved(seat)))
    return _open(hand, Phase.GRANDE)


def _open(hand: Hand, lance: Phase) -> Hand:
    speakers = speaking_order(hand.mano)
    if lance in (Phase.PARES, Phase.JUEGO):
        holds = tuple([strength.holds(lance) for strength in hand.strengths()])
        hand = replace(hand, events=(*hand.events, Declared(lance, holds)))
        speakers = tuple([seat for seat in speakers if holds[seat]])
        pairs = {pair_of(seat) for seat in speakers}
        if len(pairs) == 1:
            return _settle(hand, Settled(lance, How.UNCONTESTED, pair=pairs.pop()))
        if not pairs and lance is Phase.JUEGO:
            return _open(hand, Phase.PUNTO)
        if not pairs:
            return _settle(hand, Settled(lance, How.NOBODY))
    envite = Envite(lance, speakers, asked=speakers[:1])
    return replace(
        hand, phase=lance, envite=envite, to_act=envite.asked, events=(*hand.events, Opened(lance))
    )


def _settle(hand: Hand, settled: Settled) -> Hand:
    hand = replace(hand, settled=(*hand.settled, settled), events=(*hand.events, settled))
    if settled.how is How.ORDAGO:
        return count.showdown(hand, settled)
    if settled.how is How.REFUSED and settled.pair is not None:
        score = count.pay(hand.score, settled.pair, settled.stake, hand.deal.target)
        paid = DejePaid(settled.lance, settled.pair, settled.stake, score, settled.extra)
        hand = replace(hand, score=score, events=(*hand.events, paid))
        if score[settled.pair] == hand.deal.target:
            return count.won_by_deje(hand, settled.pair)
    following = _FOLLOWING.get(settled.lance)
    return _open(hand, following) if following else count.count(hand)
