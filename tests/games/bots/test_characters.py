from contextlib import ExitStack
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from games.bots import Level, Partner, choose
from games.bots.characters import Character
from games.bots.strategy import Decision
from games.engine.chance import random_hands
from games.engine.play import check
from games.engine.view import view_of
from games.lab.arena.roster import STYLED, player_named
from games.lab.arena.traits import TRAITS, Observed
from tests.games.bots.scenes import CUT, PASOS, odd_play, scene


@pytest.fixture(scope="module")
def views():
    """In the mus, opening Grande and Chica, and facing an envido, each with 150 hands."""
    rng, found = Random(1), []
    for _ in range(150):
        hands = {seat: " ".join(cards) for seat, cards in enumerate(random_hands(rng))}
        for calls in ("", CUT, f"{CUT}, {PASOS}", f"{CUT}, 0 envido 2"):
            hand = scene(hands, calls)
            found.append(view_of(hand, hand.to_act[0], senas_on=False))
    return found


def share_shown(name, character, views):
    player = Observed(player_named(name, ExitStack()), TRAITS[character])
    player.calls([Decision(view, Random(number)) for number, view in enumerate(views)])
    return player.shown / player.occasions


@pytest.mark.parametrize("name", STYLED)
def test_each_style_shows_against_its_level_with_the_same_cards(name, views):
    level, character = STYLED[name]
    gap = share_shown(name, character, views) - share_shown(level, character, views)
    assert (-gap if character is Character.MIREN else gap) > 0.08


def test_at_hard_all_play_alike_and_every_style_makes_legal_calls():
    rng = Random(1)
    for seed, (hand, view) in enumerate(odd_play(1, 12)):
        character, partner = rng.choice(list(Character)), rng.choice(list(Partner))
        for level in (Level.EASY, Level.NORMAL):
            check(hand, choose(view, level, rng, partner, character=character))
        plain = choose(view, Level.HARD, Random(seed))
        assert choose(view, Level.HARD, Random(seed), character=character) == plain


@pytest.mark.sweep
def test_the_benchmark_prints_a_row_for_each_talker_and_style():
    printed = StringIO()
    call_command("benchmark_company", games=1, stdout=printed)
    rows = [line.split("`")[1] for line in printed.getvalue().splitlines() if "`" in line]
    assert rows == ["hard-asks", "hard-lies", "hard-asks", *STYLED]
