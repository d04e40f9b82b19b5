"""Hands with very many rounds of mus."""

from random import Random

import pytest
from msgspec.structs import replace

from games import services
from games.engine import record
from games.engine.calls import Call, Kind
from games.engine.play import apply
from games.engine.record import RefusedCallError, replay, replay_steps, to_record
from games.state import moves
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Author, Source
from games.study import review
from games.table.refusals import REFUSALS
from rooms.learn.services import archive
from tests.tables import dealt, moment, say, unstored_table


def after_rounds(rounds, **deal):
    hand, rng = dealt(**deal), Random(1)
    while hand.mus_rounds < rounds:
        seat = hand.to_act[0]
        cards = hand.cards[seat][: rng.randint(1, 4)] if Kind.DESCARTE in hand.legal(seat) else ()
        hand = apply(hand, Call(seat, Kind.DESCARTE if cards else Kind.MUS, cards=cards), rng.choice)
    return hand


@pytest.fixture
def long_match(playing_room):
    hand = after_rounds(30)
    authors = (Author(Source.PLAYER),) * len(hand.calls)
    services.change_stored(playing_room.match_id, lambda table, _: replace(table, hand=hand, authors=authors))
    say(playing_room.match_id, "0 no_hay_mus", "0 ordago", "1 quiero")
    playing_room.match.refresh_from_db()
    return playing_room.match


@pytest.mark.parametrize("corrido", [False, True])
def test_a_replay_gives_the_same_hand_and_copies_no_more_at_its_last_call(monkeypatch, corrido):
    hand, copied = after_rounds(100, corrido=corrido), []
    assert next(replay_steps(to_record(hand), 500)) == list(replay_steps(to_record(hand)))[500]

    def counting(hand, *details):
        copied.append(len(hand.calls) + len(hand.events) + len(hand.draws))
        return apply(hand, *details)

    monkeypatch.setattr(record, "apply", counting)
    assert (replay(to_record(hand)), max(copied) < 300) == (hand, True)


def test_a_late_refusal_has_its_index_and_the_whole_hand():
    hand = after_rounds(20)
    with pytest.raises(RefusedCallError) as refused:
        replay(to_record(hand) | {"calls": [*map(str, hand.calls), "0 paso"]})
    assert (refused.value.index, refused.value.hand) == (160, hand)


def test_only_the_last_rounds_are_reviewed(long_match, monkeypatch):
    monkeypatch.setattr(review, "judge", lambda view, call, *_, **__: (len(view.discarded), call.kind))
    decisions = review.review_hand(archive.read(long_match).hands[1], 0).decisions
    assert (decisions[0], decisions[-1], len(decisions)) == ((20, Kind.MUS), (30, Kind.ORDAGO), 22)


def test_only_the_last_rounds_are_replayed_and_the_pages_say_so(long_match, host, browser_of):
    browser = browser_of(host)
    page = browser.get(f"/matches/{long_match.pk}/hands/1/")
    kinds = [step.kind for step in page.context["steps"]]
    assert (kinds[0], kinds.count("drew"), kinds[-1]) == ("drew", 11, "gamewon")
    for text in (page.text, browser.get(f"/matches/{long_match.pk}/").text):
        assert "Only its last 10 rounds" in text
    assert browser.get(f"/matches/{long_match.pk}/hands.jsonl").text.count("descarte") == 120


def test_at_the_limit_a_person_is_told_to_cut_and_anyone_else_cuts():
    table, mus = unstored_table(), Call(0, Kind.MUS)
    table = replace(table, hand=replace(table.hand, mus_rounds=moves.MOST_MUS_ROUNDS))
    with pytest.raises(TableRefusedError, match="MUS_TOO_LONG"):
        moves.make_call(table, mus, Author(Source.PLAYER), moment())
    assert str(moves.MOST_MUS_ROUNDS) in REFUSALS[TableRefusal.MUS_TOO_LONG]
    assert moves.make_call(table, mus, Author(Source.CLOCK), moment()).hand.calls[0].kind is Kind.NO_HAY_MUS
