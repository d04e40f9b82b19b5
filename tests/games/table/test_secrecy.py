"""Redeal all that a viewer cannot see: nothing that they are given may change."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.cards import DECK
from games.engine.match import Rules
from games.engine.senas import Sena
from games.state import moves
from games.state.table import Author, SentSena, Setup, Source
from games.table import frames
from games.table.region import render
from games.table.sight import sight_of
from tests.tables import NOON, PEOPLE, moment, varied_call


def redealt(table, viewer, rng):
    hand = table.hand
    known = set() if viewer is None else {*hand.cards[viewer], *hand.deal.hands[viewer]}
    known |= {card for call in hand.calls if call.seat == viewer for card in call.cards}
    hidden = [card for card in DECK if card not in known]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hand = replace(
        hand,
        deal=replace(hand.deal, hands=tuple(map(swapped, hand.deal.hands))),
        cards=tuple(map(swapped, hand.cards)),
        chosen=tuple(map(swapped, hand.chosen)),
        stock=swapped(hand.stock),
        discards=swapped(hand.discards),
        draws=swapped(hand.draws),
        calls=tuple(replace(call, cards=swapped(call.cards)) for call in hand.calls),
    )
    sender = 0 if viewer is None else (viewer + 1) % 4
    missed = SentSena(sender, Sena.DUPLES, hand.mus_rounds, len(hand.calls), ((sender + 2) % 4,), NOON)
    return replace(table, hand=hand, senas=(*table.senas, missed))


def all_that_is_given(table, viewer):
    sight = sight_of(table, viewer, 1, None)
    film = frames.frames_since(sight, max(0, len(table.hand.events) - 3))
    regions = [frames.live_regions(sight, ()), *(frame.regions for frame in film)]
    html = [render(region).html for group in regions for region in group.values()]
    return sight, html, frames.history(sight)


@pytest.mark.parametrize("rules", [Rules(), Rules(reyes=4, target=30, corrido=True)])
def test_a_view_and_its_html_do_not_depend_on_hidden_cards_or_missed_senas(rules):
    rng, phases = Random(11), Counter()
    table = moves.begin(Setup(rules), PEOPLE, moment())
    while not table.closed:
        if table.hand.over:
            table = moves.go_on(table, moment(seed=rng.random()))
            continue
        phases[table.hand.phase] += 1
        viewer = rng.choice([0, 1, 2, 3, None])
        other = redealt(table, viewer, rng)
        assert other.hand.cards != table.hand.cards
        assert all_that_is_given(other, viewer) == all_that_is_given(table, viewer)
        table = moves.make_call(
            table, varied_call(table.hand, rng), Author(Source.BOT), moment(seed=rng.random())
        )
    assert {"mus", "descarte", "grande", "chica", "pares"} <= set(phases)
