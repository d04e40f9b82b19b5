from random import Random

import pytest

from games.engine.calls import Call, Kind
from games.engine.cards import parse_cards
from games.engine.match import Length, Rules
from games.engine.record import replay, to_record
from games.state import moves
from games.state.dealing import Prepared, Scripted, Seeded
from games.state.table import Author, Setup, Source
from tests.tables import HANDS, PEOPLE, after, moment, varied_call

ALL_MUS = ("0 mus", "1 mus", "2 mus", "3 mus")
LONG = Setup(Rules(length=Length.PARTIDA, games_per_vaca=5, vacas_per_partida=3))


def speak(table, call, seed=1):
    return moves.make_call(table, call, Author(Source.PLAYER), moment(seed=seed))


def hands_played(dealer, seed, count=12, setup=LONG):
    rng, table, hands = Random(seed), moves.begin(setup, PEOPLE, moment(seed=seed), dealer), []
    while len(hands) < count and not table.ended:
        while not table.hand.over:
            table = speak(table, varied_call(table.hand, rng), rng.random())
        hands.append(table.hand)
        table = table if table.ended else moves.go_on(table, moment(seed=rng.random()))
    return hands


def after_discarding(table, counts, seed=1):
    """A round of mus in which each seat throws its first cards."""
    for _ in range(4):
        table = speak(table, Call(table.hand.to_act[0], Kind.MUS))
    for seat, count in enumerate(counts):
        table = speak(table, Call(seat, Kind.DESCARTE, cards=table.hand.cards[seat][:count]), seed)
    return table


def test_a_seed_gives_the_same_first_deals_whatever_was_discarded_before():
    one, other = hands_played(Seeded("monday"), seed=1), hands_played(Seeded("monday"), seed=2)
    assert [hand.draws for hand in one] != [hand.draws for hand in other]
    assert [hand.deal.hands for hand in one] == [hand.deal.hands for hand in other]
    assert one[0].deal.mano == other[0].deal.mano
    assert len({hand.deal.hands for hand in one}) == 12


def test_another_seed_or_none_gives_other_cards():
    deals = [
        hands_played(dealer, seed, 1)[0].deal.hands
        for dealer, seed in [(Seeded("monday"), 1), (Seeded("tuesday"), 1), (None, 1), (None, 2)]
    ]
    assert len(set(deals)) == 4


def test_one_players_discard_leaves_the_others_draws_as_they_were():
    table = moves.begin(Setup(), PEOPLE, moment(), Seeded("monday"))
    few, many = after_discarding(table, (1, 2, 3, 1), seed=1), after_discarding(table, (4, 2, 3, 1), seed=2)
    assert few.hand.cards[0] != many.hand.cards[0]
    assert few.hand.cards[1:] == many.hand.cards[1:]


def test_the_same_play_draws_the_same_cards_through_reshuffles():
    tables = [moves.begin(Setup(), PEOPLE, moment(seed=seed), Seeded("monday")) for seed in (1, 2)]
    for _ in range(5):
        tables = [after_discarding(table, (4, 3, 4, 2), seed) for seed, table in enumerate(tables)]
    one, other = (table.hand for table in tables)
    assert (len(one.draws), one.draws) == (65, other.draws)
    assert replay(to_record(one)).cards == one.cards


def test_a_seed_stays_out_of_logs():
    assert "monday" not in repr(moves.begin(Setup(), PEOPLE, moment(), Seeded("monday")))


def test_a_script_deals_and_draws_what_it_says_and_chance_goes_on_from_there():
    hands = tuple(map(parse_cards, HANDS))
    dealer = Scripted(0, (Prepared(hands, parse_cards("3o 3c 3e")),))
    table = moves.begin(Setup(), PEOPLE, moment(), dealer)
    table = after(table, *ALL_MUS, "3 descarte 10c", "0 descarte 1o", "1 descarte 7o", "2 descarte 4o")
    assert (table.hand.draws[:3], len(table.hand.draws)) == (("3o", "3c", "3e"), 4)
    assert [hand.deal.hands == hands for hand in hands_played(dealer, 1, 2)] == [True, False]


@pytest.mark.parametrize("dealer", [None, Seeded("monday"), Scripted(0, ())])
@pytest.mark.parametrize("every_game", [False, True])
def test_every_dealer_keeps_the_house_rules_and_plays_corrido_where_it_is_due(dealer, every_game):
    rules = Rules(4, 25, Length.VACA, 5, True, house_rules=frozenset({"real"}), corrido_every_game=every_game)
    hands = hands_played(dealer, 3, 200, Setup(rules))
    begins_a_game = [True, *(hand.winner is not None for hand in hands[:-1])]
    due = begins_a_game if every_game else [hand is hands[0] for hand in hands]
    assert [hand.deal.corrido for hand in hands] == due
    assert {hand.deal.variant for hand in hands} == {rules.variant}
    assert sum(hand.winner == hands[-1].winner for hand in hands) == 5


def test_a_partida_to_three_vacas_ends_with_the_third():
    rules = Rules(target=25, length=Length.PARTIDA, vacas_per_partida=3)
    games, vacas = [0, 0], [0, 0]
    for hand in hands_played(None, 4, 500, Setup(rules)):
        assert max(vacas) < 3
        if hand.winner is not None:
            games[hand.winner] += 1
            if games[hand.winner] == 2:
                games, vacas[hand.winner] = [0, 0], vacas[hand.winner] + 1
    assert max(vacas) == 3
