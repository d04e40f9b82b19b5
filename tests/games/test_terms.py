"""A match's terms in the database."""

import pytest

from games import services, store
from games.engine.match import Length, Rules
from games.engine.record import UnknownRulesError
from games.engine.variant import HouseRule
from games.models import Hand, Match
from games.state.dealing import Seeded
from games.state.purpose import Purpose
from games.state.table import Setup
from tests.tables import redeal, say

EVERYTHING = Rules(4, 30, Length.PARTIDA, 5, True, False, frozenset(HouseRule), 3, True)


@pytest.fixture
def people(players):
    return [store.person_of(player) for player in players]


def test_a_standard_match_is_stored_as_the_first_release_stored_it(people):
    services.start_match(Setup(), people)
    row = Hand.objects.get()
    assert (Match.objects.get().terms, row.format) == ({}, 1)
    assert list(row.record) == ["reyes", "target", "mano", "score", "hands", "calls"]


def test_every_term_comes_back_from_the_database(people):
    setup = Setup(EVERYTHING, purpose=Purpose.FIXTURE)
    begun = services.start_match(setup, people, dealer=Seeded("monday"))
    loaded = store.load(begun.match_id)
    assert (loaded.setup, loaded.dealer, loaded.hand) == (setup, Seeded("monday"), begun.hand)
    row = Hand.objects.get()
    assert (row.format, row.record["house_rules"]) == (2, ["extra_deje", "real", "real_sota"])


@pytest.mark.parametrize(
    "terms",
    [
        {"house_rules": ["perete"]},
        {"purpose": "wager"},
        {"dealer": {"type": "stacked"}},
        {"jokers": 2},
        {"vacas_per_partida": 9},
    ],
)
def test_terms_that_this_version_does_not_know_are_refused(people, terms):
    match_id = services.start_match(Setup(), people).match_id
    Match.objects.update(terms=terms)
    with pytest.raises(UnknownRulesError, match="does not know"):
        store.load(match_id)


def test_reloading_gives_what_loading_gives(people):
    known = redeal(services.start_match(Setup(), people).match_id)
    say(known.match_id, "0 no_hay_mus", "0 envido 2")
    assert store.reload(known) == store.load(known.match_id) != known
