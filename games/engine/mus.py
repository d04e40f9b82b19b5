"""Discarding and serving replacements."""

from msgspec.structs import replace

from games.engine.calls import Call
from games.engine.chance import Draw
from games.engine.events import Drew, Event, ManoMoved, Reshuffled
from games.engine.hand import NO_CARDS, Hand
from games.engine.lances import Phase
from games.engine.seats import SEATS, next_seat, speaking_order


def discard(hand: Hand, call: Call, draw: Draw) -> Hand:
    chosen = tuple(call.cards if seat == call.seat else hand.chosen[seat] for seat in SEATS)
    waiting = tuple(seat for seat in hand.to_act if seat != call.seat)
    hand = replace(hand, chosen=chosen, to_act=waiting)
    return hand if waiting else _serve(hand, draw)


def _serve(hand: Hand, draw: Draw) -> Hand:
    order = speaking_order(hand.mano)
    stock, draws = list(hand.stock), list(hand.draws)
    discards = [*hand.discards, *(card for seat in order for card in hand.chosen[seat])]
    cards = [[card for card in hand.cards[seat] if card not in hand.chosen[seat]] for seat in SEATS]
    events: list[Event] = []
    for seat in order:
        for _ in hand.chosen[seat]:
            if not stock:
                kept_out = hand.chosen[seat] if seat == order[-1] else ()
                stock = [card for card in discards if card not in kept_out]
                discards = list(kept_out)
                events.append(Reshuffled())
            card = draw(stock)
            stock.remove(card)
            draws.append(card)
            cards[seat].append(card)
    events.append(Drew(tuple(map(len, hand.chosen))))
    mano = hand.mano
    if hand.deal.corrido:
        mano = next_seat(mano)
        events.append(ManoMoved(mano))
    return replace(
        hand,
        phase=Phase.MUS,
        mano=mano,
        to_act=(mano,),
        question=hand.question + 1,
        cards=tuple(map(tuple, cards)),
        stock=tuple(stock),
        discards=tuple(discards),
        chosen=NO_CARDS,
        draws=tuple(draws),
        mus_rounds=hand.mus_rounds + 1,
        events=(*hand.events, *events),
    )
