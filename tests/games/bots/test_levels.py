import subprocess
import sys
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots import Level, Partner, choose
from games.bots.last_chance import must_fight
from games.bots.levels import STRATEGIES
from games.bots.moves import Move
from games.bots.strategy import Decision, Strategy
from games.engine.calls import Kind
from games.engine.match import Rules
from games.engine.play import check
from games.engine.tally import BettingHabits
from games.engine.view import view_of
from games.lab.arena.contest import Contest, run
from games.lab.arena.roster import Computer
from games.lab.arena.yardsticks import Yardstick
from games.lab.training.counter import win_rate
from tests.games.bots.scenes import CUT, kinds, odd_play, scene, view_with_senas

every_level = pytest.mark.parametrize("level", Level)


def redealt(hand, seat, rng):
    """The same hand with every card that the seat cannot see somewhere else."""
    hidden = [card for other in range(4) if other != seat for card in hand.cards[other]] + list(hand.stock)
    rng.shuffle(hidden)
    cards = tuple(
        hand.cards[seat] if other == seat else tuple(hidden.pop() for _ in range(4)) for other in range(4)
    )
    return replace(hand, cards=cards, stock=tuple(hidden), deal=replace(hand.deal, hands=cards))


@every_level
def test_makes_a_legal_call_after_any_legal_history(level):
    rng = Random(1)
    for hand, view in odd_play(level, hands=25):
        check(hand, choose(view, level, rng, rng.choice(list(Partner)), frozenset(rng.sample(range(4), 2))))


@every_level
def test_a_seeded_choice_does_not_change_when_unseen_cards_are_redealt(level):
    for seed, (hand, view) in enumerate(odd_play(2, hands=6)):
        other = view_of(
            redealt(hand, view.seat, Random(seed)), view.seat, senas_on=view.senas_on, senas=view.senas
        )
        assert choose(other, level, Random(seed)) == choose(view, level, Random(seed))


@every_level
def test_deciding_many_at_once_gives_the_same_calls(level):
    views = [view for _, view in odd_play(3, hands=6)]
    together = STRATEGIES[level].calls([Decision(view, Random(seed)) for seed, view in enumerate(views)])
    assert together == [choose(view, level, Random(seed)) for seed, view in enumerate(views)]


def test_refuses_to_choose_out_of_turn():
    with pytest.raises(ValueError, match="turn"):
        choose(view_of(scene({}), 1), Level.HARD, Random(0))


@pytest.mark.parametrize(("level", "bluffs"), [(Level.EASY, False), (Level.NORMAL, True), (Level.HARD, True)])
def test_easy_never_bluffs_and_the_others_do_a_little(level, bluffs):
    chances_when_betting = []

    def watched(seen, allowed, dice):
        moves = STRATEGIES[level].decide(seen, allowed, dice)
        chances_when_betting.extend(seen.now.pair[(moves > Move.QUIERO) & ~must_fight(seen)])
        return moves

    player = Strategy(watched, STRATEGIES[level].allow)
    win_rate(player, player, 30, np.random.default_rng(0))
    share = np.mean(np.array(chances_when_betting) < 0.35)
    assert 0.01 < share < 0.25 if bluffs else share == 0


def test_hard_waits_for_good_cards_against_a_rival_who_throws_ordagos_at_every_turn():
    hard = Computer("hard", STRATEGIES[Level.HARD])
    assert run(Contest(hard, Yardstick("always-ordago"), Rules(), 60, 0)).win_rate > 0.8


def test_hard_bets_poor_cards_against_rivals_who_always_refuse():
    hand = scene({3: "7o 6o 5o 4o", 1: "7c 6c 5c 4c"}, f"{CUT}, 0 paso, 1 paso, 2 paso", (8, 8))
    timid, stubborn = (
        BettingHabits(hands=6, openings=15, answers=12, refusals=12),
        BettingHabits(hands=6, openings=15, answers=12),
    )

    def bets(rivals):
        return (
            20
            - kinds(
                view_with_senas(hand, 3, tallies=(rivals, BettingHabits(), rivals, BettingHabits())),
                Level.HARD,
            )[Kind.PASO]
        )

    assert bets(timid) > bets(stubborn) + 10


@pytest.mark.parametrize(("better", "worse"), [(Level.HARD, Level.NORMAL), (Level.NORMAL, Level.EASY)])
def test_each_level_beats_the_one_below(better, worse):
    assert win_rate(STRATEGIES[better], STRATEGIES[worse], 400, np.random.default_rng(0)) > 0.55


def test_importing_builds_no_table_and_needs_no_django():
    probe = (
        "import sys, games.bots; from games.bots import hands, hard;"
        "print('django' in sys.modules, *(f.cache_info().currsize for f in (hands.all_hands, hard.trained)))"
    )
    assert subprocess.check_output([sys.executable, "-c", probe], text=True).split() == ["False", "0", "0"]
