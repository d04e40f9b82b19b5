"""Invariants checked at every step of whole random matches."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.calls import Call, IllegalCallError, Kind
from games.engine.cards import DECK
from games.engine.match import REYES, TARGETS, Length, Rules, Standing, first_hand, next_hand
from games.engine.play import apply
from games.engine.record import replay, to_record
from games.engine.seats import SEATS
from tests.tables import varied_call

rules = st.builds(
    Rules,
    reyes=st.sampled_from(REYES),
    target=st.sampled_from(TARGETS),
    length=st.sampled_from(Length),
    corrido=st.booleans(),
)


def over_whole_matches(test):
    return settings(max_examples=10, derandomize=True, deadline=None, database=None)(
        given(rules, st.integers())(test)
    )


def states(rules, seed):
    rng = Random(seed)
    hand, standing = first_hand(rules, rng), Standing()
    while standing.winner is None:
        yield hand
        if hand.over:
            hand, standing = next_hand(hand, rng), standing.after(hand, rules)
        else:
            hand = apply(hand, varied_call(hand, rng), rng.choice)


@over_whole_matches
def test_there_are_always_forty_distinct_cards(rules, seed):
    for hand in states(rules, seed):
        assert [len(cards) for cards in hand.cards] == [4] * 4
        assert sorted([*sum(hand.cards, ()), *hand.stock, *hand.discards]) == sorted(DECK)


@over_whole_matches
def test_exactly_the_legal_calls_are_accepted(rules, seed):
    def accepted(hand, call):
        try:
            return bool(apply(hand, call, Random(0).choice))
        except IllegalCallError:
            return False

    for hand in states(rules, seed):
        for seat in SEATS:
            legal, own, others = hand.legal(seat), hand.cards[seat], hand.cards[seat - 1]
            assert bool(legal) == (seat in hand.to_act)
            for kind in set(Kind) - {Kind.ENVIDO, Kind.DESCARTE}:
                assert accepted(hand, Call(seat, kind)) == (kind in legal)
            for amount, fits in ((1, False), (2, True), (rules.target, True), (rules.target + 1, False)):
                assert accepted(hand, Call(seat, Kind.ENVIDO, amount)) == (fits and Kind.ENVIDO in legal)
            for cards, fits in (((), False), (own, True), (own[:1] * 2, False), (others[:1], False)):
                assert accepted(hand, Call(seat, Kind.DESCARTE, cards=cards)) == (
                    fits and Kind.DESCARTE in legal
                )


@over_whole_matches
def test_scores_never_fall_within_a_game_nor_pass_the_target(rules, seed):
    before = (0, 0)
    for hand in states(rules, seed):
        assert all(old <= new <= rules.target for old, new in zip(before, hand.score, strict=True))
        if rules.target in hand.score:
            assert hand.winner == hand.score.index(rules.target)
        before = hand.score if hand.winner is None else (0, 0)


@over_whole_matches
def test_a_record_replays_to_the_same_state(rules, seed):
    for step, hand in enumerate(states(rules, seed)):
        if hand.over or step % 7 == 0:
            assert replay(to_record(hand)) == hand
