"""The advice is plain, is made for the table at which it is given, and fights when it must."""

import json
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games import store
from games.bots import Level, people
from games.bots.characters import Character
from games.bots.levels import STRATEGIES
from games.bots.lineup import NO_CHARACTERS, Lineup
from games.bots.playouts import Choice
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.match import Rules
from games.engine.tally import BettingHabits
from games.engine.view import view_of
from games.lab import coach_audit, coach_player
from games.lab.arena.game import Deferral, Game
from games.lab.arena.roster import Computer
from games.lab.coach_audit import Followed, fifths
from games.models import Match
from games.state.characters import lineup_at
from games.study import advice
from games.study.advice import advise
from games.study.review import Verdict, judge
from tests.games.bots.scenes import CUT, PASOS, scene, view_with_senas

RUBBISH = {0: "7o 6o 5o 4o", 2: "7c 6c 5c 4c"}
ME = frozenset({0})
AMONG_PEOPLE = Lineup(Level.NORMAL, frozenset({0, 1, 3}))
every_table = pytest.mark.parametrize("lineup", [*(Lineup(level, ME) for level in Level), AMONG_PEOPLE])


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 8)
    monkeypatch.setattr(advice, "ROUNDS", 1)


def rivals_with(tally):
    return BettingHabits(), tally, BettingHabits(), tally


@every_table
def test_a_pair_that_leads_with_no_cards_refuses_and_is_charged_nothing(lineup):
    view = view_with_senas(scene(RUBBISH, f"{CUT}, 0 paso, 1 envido 2, 2 no_quiero", (7, 3)), 0)
    assert advise(view, lineup).call == Call(0, Kind.NO_QUIERO)
    decision = judge(view, Call(0, Kind.NO_QUIERO), lineup)
    assert (decision.verdict, decision.cost) == (Verdict.SAME, 0)


@every_table
def test_a_poor_raise_is_charged_against_the_refusal_and_not_against_a_larger_bluff(lineup):
    view = view_with_senas(scene(RUBBISH, f"{CUT}, 0 paso, 1 envido 2, 2 no_quiero"), 0)
    assert judge(view, Call(0, Kind.ENVIDO, 5), lineup).hard.call == Call(0, Kind.NO_QUIERO)


@every_table
@pytest.mark.parametrize("calls", [CUT, f"{CUT}, {PASOS}"])
def test_at_28_to_39_it_says_to_fight(lineup, calls):
    hands = {0: "12o 11o 5o 4o", 2: "7c 6c 5c 4c"} if calls == CUT else RUBBISH
    hint = advise(view_with_senas(scene(hands, calls, (28, 39)), 0), lineup)
    assert (hint.call.kind, hint.last_chance) == (Kind.ORDAGO, True)


def test_a_bluff_is_a_second_line_and_only_against_rivals_who_give_way():
    hand = scene({3: "12o 12c 11o 11c", 1: "12e 12b 11e 11b"}, f"{CUT}, {PASOS}, 0 paso, 1 paso, 2 paso")
    lineup = Lineup(Level.NORMAL, frozenset({0, 2, 3}))
    timid, stubborn = (
        advise(view_with_senas(hand, 3, tallies=(tally, BettingHabits(), tally, BettingHabits())), lineup)
        for tally in (
            BettingHabits(openings=30, bets=7, answers=30, refusals=refusals) for refusals in (28, 0)
        )
    )
    assert timid.call.kind is stubborn.call.kind is Kind.PASO
    assert timid.bluff.choice == Choice(Call(3, Kind.ENVIDO, 2))
    assert timid.bluff.chance > timid.chance
    assert stubborn.bluff is None


def test_the_same_position_is_worth_more_against_weaker_rivals():
    view = view_of(scene(RUBBISH, CUT), 0)
    easy, hard = (advise(view, Lineup(level, ME)).chance for level in (Level.EASY, Level.HARD))
    assert easy > hard + 0.1


def test_a_bet_means_less_from_a_character_who_bluffs():
    view = view_of(scene({0: "12o 12c 7o 4o"}, f"{CUT}, 0 paso, 1 envido 2, 2 no_quiero"), 0)
    miren, patxi = (
        advise(view, Lineup(Level.NORMAL, ME, (None, one, None, None))).lances[Phase.GRANDE]
        for one in (Character.MIREN, Character.PATXI)
    )
    assert patxi > miren + 0.15


def test_an_ordago_means_less_from_people_who_always_say_it():
    hand = scene({0: "12o 12c 11o 4o"}, f"{CUT}, 0 paso, 1 ordago, 2 no_quiero")
    careful, wild = (
        advise(view_of(hand, 0, tallies=rivals_with(tally)), AMONG_PEOPLE).lances[Phase.GRANDE]
        for tally in (BettingHabits(openings=20, bets=6), BettingHabits(openings=20, bets=20, ordagos=20))
    )
    assert wild > careful + 0.1


def test_no_tally_narrows_a_person_down_to_one_style():
    chances = people.likely_styles(BettingHabits(openings=900, bets=360, answers=900, raises=80, ordagos=140))
    assert list(people.PEOPLE)[chances.argmax()] == "accepts everything"
    assert chances.max() < 0.9
    assert chances.sum() == pytest.approx(1)


def test_passing_with_the_best_cards_in_last_seat_shows_as_a_loss(monkeypatch):
    monkeypatch.setattr(advice, "DEALS", 600)
    view = view_of(scene({3: "12o 12c 12e 12b"}, f"{CUT}, 0 paso, 1 paso, 2 paso"), 3)
    decision = judge(view, Call(3, Kind.PASO), Lineup(Level.EASY, frozenset({3})))
    assert decision.hard.call.kind is Kind.ENVIDO
    assert decision.hard.size > 2 * decision.hard.error > 0


def test_a_stored_hand_knows_who_sat_at_its_table(in_play):
    played = store.played_hands(Match.objects.get(pk=in_play))[1]
    assert played.lineup == lineup_at(store.load(in_play))
    assert (played.level, played.characters != NO_CHARACTERS) == (Level.NORMAL, True)


@pytest.mark.parametrize(
    ("rivals", "level", "humans"), [("easy", Level.EASY, {2}), ("honest", Level.NORMAL, {1, 2, 3})]
)
def test_the_arenas_coach_is_one_seat_at_the_table_that_its_rivals_make(rivals, level, humans):
    lineups = set()

    def answer(question, lineup):
        lineups.add((question.seat, lineup))
        return coach_player.as_normal(question, lineup)

    coach_audit._wins(coach_player.Pupil(rivals, answer), rivals, Game(Rules(), 0, 0))
    assert lineups == {(2, Lineup(level, frozenset(humans)))}


def test_after_tu_diras_the_arena_asks_the_partner_and_then_the_same_seat():
    script, normal = Game(Rules(), 0, 0).play(), Computer("normal", STRATEGIES[Level.NORMAL])
    first = next(script)
    while Kind.QUIERO not in first.view.legal or len(first.view.to_act) == 1:
        first = script.send(*normal.calls([first]))
    partners = script.send(Deferral(first.seat, Kind.NO_QUIERO))
    again = script.send(Call(partners.seat, Kind.NO_QUIERO))
    assert (partners.seat, partners.deferred) == ((first.seat + 2) % 4, True)
    assert (again.seat, again.deferred, again.view.to_act) == (first.seat, False, (first.seat,))


@pytest.mark.sweep
@pytest.mark.usefixtures("few_deals")
@pytest.mark.parametrize("rivals", ["easy", "hard", "always-envido"])
def test_the_arenas_coach_makes_the_call_that_the_hint_gives(rivals):
    agreed = []

    def answer(question, lineup):
        hint, choice = advise(question.view, lineup), coach_player.as_hinted(question, lineup)
        agreed.append(choice == Choice(hint.call, hint.defers))
        return choice

    coach_audit._wins(coach_player.Pupil(rivals, answer), rivals, Game(Rules(), 0, 1))
    assert len(agreed) > 5
    assert all(agreed)


@pytest.mark.sweep
@pytest.mark.usefixtures("few_deals")
def test_the_benchmark_plays_the_arenas_games():
    output = StringIO()
    call_command("arena", "coach", "always-ordago", "--games=10", "--seed=3", "--json", stdout=output)
    won = [coach_audit.follow_hints("always-ordago", Rules(), 3, number).won for number in range(10)]
    assert json.loads(output.getvalue())["win_rate"] == np.mean(won)


def test_a_fifth_sets_what_was_shown_beside_what_happened():
    games = [Followed(True, chances=[0.1, 0.9]), Followed(False, chances=[0.7, 1]), Followed(chances=[0.1])]
    found = [(one.number, one.hints, one.shown, one.won) for one in fifths(games)]
    assert found == [(0, 2, 0.1, 0.5), (3, 1, 0.7, 0), (4, 2, 0.95, 0.5)]


@pytest.mark.usefixtures("few_deals")
def test_the_benchmark_fails_hints_that_stake_the_game_at_every_turn(monkeypatch):
    def rash(question, lineup):
        stakes = Kind.ORDAGO in question.view.legal
        return (
            Choice(Call(question.seat, Kind.ORDAGO)) if stakes else coach_player.as_normal(question, lineup)
        )

    monkeypatch.setattr(coach_audit, "as_hinted", rash)
    output = StringIO()
    with pytest.raises(CommandError, match="easy: Early órdagos"):
        call_command("benchmark_hints", "--games=4", "--table=easy", stdout=output)
    assert "| easy: 4 games |" in output.getvalue()


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("partner", ["12c 12e 11c 11e", "10c 10e 5c 5e"])
def test_poor_cards_cut_for_a_partner_who_signed_duples_and_has_said_mus(level, partner):
    view = view_with_senas(scene({0: partner, 2: "12o 11o 6o 1o"}, "0 mus, 1 mus", (25, 26)), 2)
    assert advise(view, Lineup(level, frozenset({2}))).call.kind is Kind.NO_HAY_MUS
