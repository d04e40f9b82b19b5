"""Seat numbers mean nothing: turning the table by one seat changes no advice, figure or text."""

from random import Random

import pytest
from msgspec.structs import replace

from games.bots.review import lance_chances
from games.engine.chance import random_hands
from games.engine.lances import Phase
from games.engine.match import REYES
from games.engine.play import apply
from games.engine.record import replay, to_record
from games.engine.seats import SEATS, next_seat
from games.engine.view import view_of
from games.study import advice, review
from games.study.advice import advise
from games.table.remarks import Remark
from rooms.learn.screens import wording
from tests.learn.hands import random_hand
from tests.tables import after, dealt, unstored_table, varied_call

#: Between them, their hands have decisions in every phase.
SEEDS = range(8)
#: The mano wins ties, which are common in Juego, and a mus says more or less from another place.
TIES_AND_SAMPLING = 0.25


def turned(played):
    """Everyone moves one seat on, with their cards, their score and their past."""

    def moved(by_seat):
        return (by_seat[-1], *by_seat[:-1])

    record = to_record(played.hand)
    record |= {
        "mano": next_seat(record["mano"]),
        "score": record["score"][::-1],
        "hands": list(moved(record["hands"])),
        "calls": [f"{next_seat(int(call[0]))}{call[1:]}" for call in record["calls"]],
    }
    senas = tuple(
        replace(sent, seat=next_seat(sent.seat), seen_by=tuple(map(next_seat, sent.seen_by)))
        for sent in played.senas
    )
    return replace(
        played,
        hand=replay(record),
        dealt_to=moved(played.dealt_to),
        senas=senas,
        tallies=moved(played.tallies),
    )


def hints(played, seat):
    views = [played.view(state, seat) for state in played.states()[:-1]]
    return [
        (wording.hint_for(view, hint), hint.call.cards, hint.lances, hint.chance)
        for view in views
        if view.legal and (hint := advise(view))
    ]


def remarks(played, seat):
    found = review.review_hand(played, seat)
    told = [Remark(1, "", decision) for decision in found.decisions]
    return [
        (found.before, found.after),
        *((one.heading, one.situation, one.verdict, one.told) for one in told),
        *((one.lances, one.hard.size, one.alternative.size) for one in found.decisions),
    ]


def chances_while_waiting(played, seat):
    views = [played.view(state, seat) for state in played.states()[:-1]]
    return [lance_chances(view) for view in views if not view.legal]


def test_the_hands_have_decisions_in_every_phase():
    phases = {state.phase for seed in SEEDS for state in random_hand(seed).states()}
    assert phases == set(Phase)


@pytest.mark.sweep
@pytest.mark.parametrize("told", [hints, remarks, chances_while_waiting])
@pytest.mark.parametrize("seed", SEEDS)
def test_turning_the_table_changes_nothing_that_a_seat_is_told(seed, told, monkeypatch):
    """Deals are sampled by position from the mano, with a fixed seed, so even the sampling error is equal."""
    monkeypatch.setattr(review, "FIRST_LOOK", 4)
    monkeypatch.setattr(review, "SECOND_LOOK", 6)
    monkeypatch.setattr(advice, "DEALS", 8)
    monkeypatch.setattr(advice, "ROUNDS", 1)
    monkeypatch.setattr("games.bots.review.DEALS", 20)
    played = random_hand(seed)
    for seat in SEATS:
        assert told(turned(played), next_seat(seat)) == told(played, seat)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.sweep
def test_turning_the_table_under_the_mano_moves_a_discards_chances_only_by_the_ties(seed):
    """Cards and people move one seat on while the mano stays, so each pair takes the other's place."""
    rng = Random(seed)
    hands, reyes = [" ".join(cards) for cards in random_hands(rng)], REYES[seed % 2]
    before, later = (
        after(unstored_table(hands=held, reyes=reyes), *(f"{seat} mus" for seat in SEATS)).hand
        for held in (hands, [hands[-1], *hands[:-1]])
    )
    for seat in SEATS:
        one, other = advise(view_of(before, seat)), advise(view_of(later, next_seat(seat)))
        assert one.call.cards == other.call.cards
        assert one.lances == pytest.approx(other.lances, abs=TIES_AND_SAMPLING)


@pytest.mark.parametrize("mano", SEATS)
def test_three_reyes_are_favourites_at_the_discard_whoever_is_mano(mano):
    hands = ("12o 12c 12e 4b", "1c 1e 7o 5o", "4o 5c 6c 7c", "11o 11c 10o 10c")
    table = after(unstored_table(hands=hands, mano=mano), *(f"{(mano + turn) % 4} mus" for turn in SEATS))
    assert advise(view_of(table.hand, 0)).lances[Phase.GRANDE] > 0.9


@pytest.mark.parametrize("seed", SEEDS)
def test_the_chances_are_those_of_the_seats_own_pair_before_and_during_a_lance(seed, monkeypatch):
    """Whoever holds all four reyes is a clear favourite at Grande, even with a discard to make."""
    monkeypatch.setattr("games.bots.review.DEALS", 40)
    rng, seat = Random(seed), seed % 4
    hands = ["1c 1e 7o 5o", "4o 5c 6c 7c", "11o 11c 10o 10c"]
    hands.insert(seat, "12o 12c 12e 12b")
    hand = dealt(hands, reyes=4)
    while not hand.over and not hand.mus_rounds and hand.phase in (Phase.MUS, Phase.DESCARTE, Phase.GRANDE):
        assert lance_chances(view_of(hand, seat))[Phase.GRANDE] > 0.8
        hand = apply(hand, varied_call(hand, rng), rng.choice)
