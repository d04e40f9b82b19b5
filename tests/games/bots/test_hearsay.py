from contextlib import ExitStack
from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from games.bots import Level, Partner
from games.bots.clues import beliefs
from games.bots.from_views import read
from games.bots.guesses import guess_deals
from games.bots.hearsay import situation_heard
from games.bots.lineup import Lineup
from games.bots.odds import odds_given
from games.bots.replies import grades
from games.bots.situation import clues_of, situation_of
from games.engine.calls import Kind
from games.engine.lances import Phase
from games.engine.match import Rules
from games.engine.talk import GOOD, GRADES, NO_CANDOUR, Phrase, spoken_now
from games.engine.view import view_of
from games.lab.arena.game import Game
from games.lab.arena.roster import player_named
from games.lab.arena.talkers import Habit
from tests.games.bots.scenes import CUT, kinds, odd_play, scene

FAIR_AT_GRANDE = "12o 11o 10o 4o"


def hearing(hand, seat, speaker, phrase, **options):
    return view_of(hand, seat, senas_on=False, talk=(spoken_now(hand, speaker, phrase),), **options)


def chance(view, humans=frozenset()):
    return float(situation_heard(read([view], humans), [view], humans).now.pair[0])


def test_beliefs_that_talk_has_not_moved_give_the_usual_odds():
    seen = situation_of(read([view for _, view in odd_play(1, 5)]))
    odds = odds_given(seen.hand, seen.position, beliefs(clues_of(seen)))
    assert np.allclose(odds.pair, seen.odds.pair, atol=1e-4)


def test_a_partner_is_believed_more_than_a_rival_and_a_known_liar_is_read_backwards():
    hand = scene({0: "12o 12c 5o 4o"}, CUT)
    liar = (NO_CANDOUR[0], ((0, 0, 3), (1, 0, 1), (3, 0, 0)), *NO_CANDOUR[2:])
    honest = (NO_CANDOUR[0], ((9, 0, 0), (0, 9, 0), (0, 0, 9)), *NO_CANDOUR[2:])
    silence = chance(view_of(hand, 0, senas_on=False))
    rival = [chance(hearing(hand, 0, 1, Phrase.LLEVO, candour=one)) for one in (honest, NO_CANDOUR, liar)]
    partner = [chance(hearing(hand, 0, 2, Phrase.LLEVO), frozenset(humans)) for humans in ({2}, ())]

    assert rival[0] < rival[1] < silence < rival[2]
    assert silence < partner[0] < partner[1]
    assert rival[1] > rival[0] + 0.2


def test_a_draw_makes_talk_out_of_date():
    before = scene({0: FAIR_AT_GRANDE})
    thrown = ", ".join(f"{seat} descarte {cards[-1]}" for seat, cards in enumerate(before.cards))
    view = view_of(scene({0: FAIR_AT_GRANDE}, f"0 mus, 1 mus, 2 mus, 3 mus, {thrown}"), 0)
    assert chance(replace(view, talk=(spoken_now(before, 2, Phrase.CORTA),))) == chance(view)


@pytest.mark.parametrize("level", Level)
def test_every_level_cuts_or_gives_mus_as_its_partner_says_and_keeps_its_own_word(level):
    hand = scene({2: "12o 11o 10o 10c"}, "0 mus, 1 mus")
    for speaker in (0, 2):
        assert kinds(hearing(hand, 2, speaker, Phrase.CORTA), level, Partner.HUMAN) == {Kind.NO_HAY_MUS: 20}
        assert kinds(hearing(hand, 2, speaker, Phrase.DALE_MUS), level, Partner.HUMAN) == {Kind.MUS: 20}


def test_a_rivals_answer_is_no_order_and_a_fine_hand_is_never_broken_up():
    poor, fine = (scene({2: cards}, "0 mus, 1 mus") for cards in ("4o 5o 6o 7o", "12o 12c 12e 1o"))
    assert kinds(hearing(poor, 2, 1, Phrase.CORTA), Level.NORMAL, Partner.HUMAN) == {Kind.MUS: 20}
    assert kinds(hearing(fine, 2, 0, Phrase.DALE_MUS), Level.NORMAL, Partner.HUMAN) == {Kind.NO_HAY_MUS: 20}


@pytest.mark.parametrize("level", Level)
def test_every_level_refuses_less_beside_a_partner_who_says_llevo(level):
    hand = scene({2: FAIR_AT_GRANDE}, f"{CUT}, 0 paso, 1 envido 5")
    backed, alone = (
        kinds(hearing(hand, 2, 0, phrase), level, Partner.HUMAN_DEFERRING)[Kind.NO_QUIERO]
        for phrase in (Phrase.LLEVO, Phrase.NADA)
    )
    assert backed + 5 <= alone


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_up_an_invitation_to_bet_if_it_has_something(level):
    def passes(cards):
        view = hearing(scene({2: cards}, f"{CUT}, 0 paso, 1 paso"), 2, 0, Phrase.HASTA_MI_COMPANERO)
        return kinds(view, level, Partner.HUMAN)[Kind.PASO]

    assert passes(FAIR_AT_GRANDE) == 0
    assert passes("1o 4o 5o 6o") > 10


def test_the_deals_that_hints_are_made_from_fit_what_the_partner_said():
    view = hearing(scene({0: FAIR_AT_GRANDE}, CUT), 0, 2, Phrase.LLEVO)
    partners = guess_deals(view, 100, Lineup(humans=frozenset({0})), np.random.default_rng(1)).batch.hands[
        :, 2
    ]
    assert (grades(Phase.GRANDE, view.variant)[partners] == GOOD).mean() > 0.9


@pytest.mark.parametrize("number", [0, 1])
@pytest.mark.parametrize(("name", "true_share"), [("hard-asks", 1), ("hard-lies", 0)])
def test_the_arenas_talkers_are_always_true_or_always_false(name, true_share, number):
    talker, rival = player_named(name, ExitStack()), player_named("passive", ExitStack())
    game = Game(Rules(), 1, number, habits=(talker.habit, Habit.SILENT))
    script = game.play()
    question = next(script)
    while game.hands < 3 or game.is_a(question.seat):
        question = script.send(rival.calls([replace(question, rng=Random(0))])[0])

    records = np.array(question.view.candour)
    assert [bool(record.any()) for record in records] == [game.is_a(seat) for seat in range(4)]
    assert records[:, GRADES, GRADES].sum() / records.sum() == true_share
