from games.engine.calls import Call, Kind
from games.engine.events import Reshuffled
from games.engine.play import apply
from tests.tables import dealt


def mus_round(hand, counts):
    """Returns the hand afterwards, and what each seat threw."""
    thrown = [hand.cards[seat][:count] for seat, count in enumerate(counts)]
    for call in [Call(seat, Kind.MUS) for seat in range(4)]:
        hand = apply(hand, call, min)
    for seat in range(4):
        hand = apply(hand, Call(seat, Kind.DESCARTE, cards=thrown[seat]), min)
    return hand, thrown


def test_a_stock_that_empties_exactly_is_not_reshuffled():
    hand, _ = mus_round(mus_round(dealt(), [4, 4, 4, 4])[0], [2, 2, 2, 2])
    assert (hand.stock, Reshuffled() in hand.events) == ((), False)


def test_a_reshuffle_takes_in_every_discard_of_the_round():
    hand, _ = mus_round(mus_round(dealt(), [4, 4, 4, 4])[0], [4, 4, 1, 3])
    assert (hand.discards, len(hand.stock), hand.events.count(Reshuffled())) == ((), 24, 1)


def test_the_last_players_discards_stay_out_of_a_reshuffle_made_for_them():
    hand, thrown = mus_round(mus_round(dealt(), [4, 4, 4, 4])[0], [3, 2, 2, 3])
    assert (hand.discards, len(hand.stock)) == (thrown[3], 21)
