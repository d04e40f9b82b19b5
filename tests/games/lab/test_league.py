import numpy as np
import pytest
from msgspec.structs import replace

from games.bots.clues import UNKNOWN
from games.bots.moves import Move
from games.bots.prudence import prudent_moves
from games.bots.styles import DICE, styled_moves
from games.bots.variants import VARIANTS
from games.lab.training import experience
from games.lab.training.experience import by_style, play_round, untrained_networks
from games.lab.training.league import NO_VETERAN, League, Match, Role
from games.lab.training.random_styles import plain_style
from games.lab.training.restraint import Restraint
from games.lab.training.seatings import match_alone, new_match


def test_the_tables_cover_every_variant_and_often_seat_a_plain_partner():
    rng = np.random.default_rng(0)
    matches = [new_match(rng) for _ in range(1500)]
    assert {match.variant for match in matches} == set(range(len(VARIANTS)))
    assert np.mean([match.partner_style is not None for match in matches]) > 0.2


@pytest.mark.parametrize("human", [False, True])
def test_a_partner_plays_their_own_style_and_only_a_computers_silence_is_read(human, monkeypatch):
    rng = np.random.default_rng(0)
    rivals, partner = plain_style(rng)._replace(cut=9), plain_style(rng)._replace(cut=12)
    match = Match((Role.SOBER, *[Role.FIXED] * 3), 0, style=rivals, partner_style=partner)
    league = League(40, lambda _: replace(match, human_partner=human), rng)
    hards_position, cuts, partners_31 = league.roles.argmin(1), [], []

    def fixed(seen, styles):
        cuts.append(np.array([seen.position, styles[:, 0]]))
        return styled_moves(seen, styles, prudent_moves(seen), rng.random((len(styles), DICE)))

    def watched(seen):
        partners_31.extend(seen.senas[:, 2] % 3)
        return prudent_moves(seen)

    monkeypatch.setattr(experience, "prudent_moves", watched)
    play_round(league, untrained_networks(league, rng), fixed, rng)
    assert (UNKNOWN in partners_31) == human
    assert cuts[0][1].tolist() == [12 if position == 2 else 9 for position in hards_position if position]


@pytest.mark.parametrize("disguised", [False, True])
def test_a_disguised_rival_shows_the_tallies_of_the_seat_before_it(disguised):
    match = Match((Role.SOBER, Role.BOLD) * 2, 0, disguised=disguised)
    league = League(1, lambda _: match, np.random.default_rng(0))
    finished, _ = league.deal()
    finished.tallies[league.roles == Role.BOLD], finished.tallies[league.roles == Role.SOBER] = 9, 1
    league.advance(finished)
    shown = league.deal()[0].tallies
    assert (shown[league.roles == Role.SOBER] == 1).all()
    assert (shown[league.roles == Role.BOLD] == (1 if disguised else 9)).all()


def test_every_veteran_is_met_again():
    rng = np.random.default_rng(0)
    assert {new_match(rng, 3).veteran for _ in range(400)} == {NO_VETERAN, 0, 1, 2}


@pytest.mark.parametrize("veteran", [0, 1])
def test_a_veteran_plays_by_its_own_network(veteran):
    rng = np.random.default_rng(0)
    league = League(30, lambda _: Match((Role.SOBER, Role.FIXED) * 2, 0, veteran=veteran), rng)
    networks = untrained_networks(league, rng)
    networks.policies[Role.SOBER].biases[-1][[Move.PASO, Move.QUIERO]] = 50
    for favourite in (Move.PASO, Move.ORDAGO):
        networks.veterans.append(networks.policies[Role.BOLD].copy())
        networks.veterans[-1].biases[-1][favourite] = 50
    faced = play_round(league, networks, by_style(rng), rng).decisions.faces_ordago
    assert faced.any() == bool(veteran)


def test_answering_an_ordago_is_free_and_hitting_back_at_a_bully_is_cheap():
    rng = np.random.default_rng(0)
    league = League(400, match_alone, rng)
    played = play_round(league, untrained_networks(league, rng), by_style(rng), rng)
    restraint = Restraint(played.decisions.inputs.shape[1], rng)
    calm, bullied = (restraint.prices(played, np.full(400, flag)) for flag in (False, True))
    answering = played.decisions.faces_ordago
    assert answering.any()
    assert not calm[answering][:, [Move.QUIERO, Move.NO_QUIERO]].any()
    assert (bullied <= calm).all()
    assert bullied[:, Move.ORDAGO].mean() < calm[:, Move.ORDAGO].mean()
