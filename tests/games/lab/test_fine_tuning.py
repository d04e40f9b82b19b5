from io import StringIO

import numpy as np
import pytest
from django.core.management import call_command
from msgspec.structs import replace

from games.bots.clues import UNKNOWN
from games.bots.from_views import read
from games.bots.hard import Trained
from games.bots.moves import BETS, Move
from games.bots.network import softmax
from games.bots.prudence import trained_moves
from games.bots.situation import situation_of
from games.bots.styles import DICE, styled_moves
from games.bots.variants import VARIANTS
from games.lab.training import experience
from games.lab.training.customs import Customs
from games.lab.training.fine_tuning import FOUNDATION_FILE, club_match, fine_tune
from games.lab.training.league import League, Match, Role
from games.lab.training.random_styles import plain_style
from games.lab.training.self_play import untrained_networks
from tests.games.bots.scenes import CUT, scene, view_with_senas

THREE_REYES, NOTHING = "12o 12c 12e 7o", "7c 6c 5c 4c"


def first_to_speak(cards, score=(0, 0)):
    return situation_of(read([view_with_senas(scene({0: cards}, CUT, score), 0)]))


def brief_tuning(seed, rounds, tables):
    return fine_tune(Trained.load(FOUNDATION_FILE), seed, rounds, lambda _: None, tables).policy


def test_a_custom_revives_a_move_that_is_never_made_and_stops_at_its_floor():
    seen = first_to_speak(THREE_REYES)
    allowed, scores = trained_moves(seen), np.zeros((1, len(Move)), np.float32)
    scores[0, Move.PASO] = 20
    for _ in range(200):
        scores -= Customs.of(seen).slope(scores, allowed)
    assert softmax(scores, allowed)[0, Move.PASO] == pytest.approx(0.3, abs=0.02)


def test_no_custom_asks_for_a_bet_on_poor_cards():
    seen, scores = first_to_speak(NOTHING), np.zeros((1, len(Move)), np.float32)
    scores[0, Move.PASO] = 20
    assert not Customs.of(seen).slope(scores, trained_moves(seen)).any()


@pytest.mark.parametrize(
    ("rivals", "tolled"),
    [
        (20, []),
        (30, [Move.ENVIDO_10]),
        (35, [Move.ENVIDO_5, Move.ENVIDO_10]),
        (39, [Move.ENVIDO_5, Move.ENVIDO_10]),
    ],
)
def test_a_large_envido_that_stakes_the_game_pays_as_an_ordago(rivals, tolled):
    tolls = np.zeros(len(Move))
    tolls[Move.ORDAGO] = 1
    [prices] = Customs.of(first_to_speak(THREE_REYES, (10, rivals))).prices(tolls)
    assert prices[Move.ORDAGO] > 0
    assert [move for move in tuple(Move)[: Move.ENVIDO_20] if prices[move] == prices[Move.ORDAGO]] == tolled


def test_the_tables_cover_every_variant_and_often_seat_a_plain_partner():
    rng = np.random.default_rng(0)
    matches = [club_match(rng) for _ in range(1500)]
    assert {match.variant for match in matches} == set(range(len(VARIANTS)))
    assert np.mean([match.partner_style is not None for match in matches]) > 0.25


@pytest.mark.parametrize("human", [False, True])
def test_a_partner_plays_their_own_style_and_only_a_computers_silence_is_read(human, monkeypatch):
    rng = np.random.default_rng(0)
    rivals, partner = plain_style(rng)._replace(cut=9), plain_style(rng)._replace(cut=12)
    match = Match((Role.SOBER, *[Role.FIXED] * 3), 0, style=rivals, partner_style=partner)
    league = League(40, lambda _: replace(match, human_partner=human), rng)
    hards_position, cuts, partners_31 = league.roles.argmin(1), [], []

    def fixed(seen, styles):
        cuts.append(np.array([seen.position, styles[:, 0]]))
        return styled_moves(seen, styles, trained_moves(seen), rng.random((len(styles), DICE)))

    def watched(seen):
        partners_31.extend(seen.senas[:, 2] % 3)
        return trained_moves(seen)

    monkeypatch.setattr(experience, "trained_moves", watched)
    experience.play_round(league, untrained_networks(league, rng), fixed, rng)
    assert (UNKNOWN in partners_31) == human
    assert cuts[0][1].tolist() == [12 if position == 2 else 9 for position in hards_position if position]


@pytest.mark.sweep
def test_fine_tuning_is_repeated_exactly_by_its_seed():
    first, again, other = (brief_tuning(seed, 3, 8).network.weights[0] for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.sweep
def test_a_little_fine_tuning_makes_the_mano_likelier_to_open_three_reyes():
    seen = first_to_speak(THREE_REYES)
    before, after = (
        policy.chances(seen, trained_moves(seen))[0, BETS].sum()
        for policy in (Trained.load(FOUNDATION_FILE).policy, brief_tuning(1, 15, 128))
    )
    assert after > 2 * before


@pytest.mark.sweep
def test_the_command_fine_tunes_the_stored_foundation(tmp_path, monkeypatch):
    monkeypatch.setattr(fine_tune, "__defaults__", (8,))
    call_command("train", only="fine-tuning", rounds=3, output=tmp_path / "made", stdout=StringIO())
    made = Trained.load(tmp_path / "made").policy.network.weights[0]
    assert (made == brief_tuning(1, 3, 8).network.weights[0].astype(np.float16)).all()
