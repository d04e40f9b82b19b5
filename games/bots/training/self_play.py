"""The whole of Hard's training, from random weights to its data file."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Floats, Ints
from games.bots.features import features
from games.bots.hard import Policy, Trained
from games.bots.moves import Move
from games.bots.network import Network
from games.bots.situation import Situation, situation_of
from games.bots.styles import DICE, styled_moves
from games.bots.training.experience import QUIET_PLAY, Networks, Round, any_move, play_round
from games.bots.training.lance_fit import fit_lances
from games.bots.training.league import NO_STYLE, League, Match, Role
from games.bots.training.learner import Learner, Lesson
from games.bots.training.sparring import sparring_style
from games.bots.training.values import Company, chance_between_hands, critic_inputs, score_inputs
from games.engine.match import REYES, TARGETS

ROUNDS = 420
TABLES = 4096
_RATE = 1e-3
#: Over the last rounds, the steps shrink and the pull towards plain play weakens.
_COOLING_ROUNDS = 150
_FIRST_PULL, _LAST_PULL = 0.003, 0.0008

#: The share of its games against itself that Hard should end by an accepted órdago.
_ORDAGO_ENDINGS = 0.19

_SOBER, _BOLD, _FIXED = Role
#: Who meets whom, and how often.
_TABLES = {
    (_SOBER, _SOBER, _SOBER, _SOBER): 0.2,
    (_SOBER, _BOLD, _SOBER, _BOLD): 0.52,
    (_SOBER, _FIXED, _SOBER, _FIXED): 0.25,
    (_SOBER, _SOBER, _FIXED, _SOBER): 0.03,
}


def train(seed: int, rounds: int, progress: Callable[[int], None], tables: int = TABLES) -> Trained:
    """Each round plays one hand at every table, and learns from it."""
    rng = np.random.default_rng(seed)
    league = League(tables, _new_match, rng)
    networks = untrained_networks(league, rng)
    learner = Learner(networks, rng)

    def sparring(seen: Situation, styles: Floats) -> Ints:
        return styled_moves(seen, styles, any_move(seen), rng.random((len(styles), DICE)))

    endings = _ORDAGO_ENDINGS
    for number in range(rounds):
        done = _cooled(number, rounds)
        played = play_round(league, networks, sparring, rng)
        endings += 0.2 * (_ordago_endings(played) - endings)
        pull = _FIRST_PULL * (_LAST_PULL / _FIRST_PULL) ** done
        learner.learn(played, Lesson(_RATE * (1 - 0.97 * done), pull, _tolls(endings)))
        progress(1)
    return finish(networks, seed, tables)


def finish(networks: Networks, seed: int, tables: int) -> Trained:
    rng, policy = np.random.default_rng(seed), Policy(networks.policies[_SOBER])
    fit_lances(policy, League(tables, lambda rng: replace(_new_match(rng), roles=(_SOBER,) * 4), rng), rng)
    return Trained(policy, _game_chances(networks.judge))


def untrained_networks(league: League, rng: np.random.Generator) -> Networks:
    batch, company = league.deal()[0], Company.of(league)
    seen = features(situation_of(batch)).shape[1]
    secret = critic_inputs(batch, company.roles, company.styles, np.zeros(len(batch)))[0].shape[1]
    policy = Network.untrained((seen, 128, 64, len(Move) + 4), rng)
    policy.biases[-1][: len(Move)] = QUIET_PLAY
    critic = Network.untrained((seen + secret, 96, 48, len(Move) + 1), rng)
    return Networks(
        (policy, policy.copy()),
        critic,
        Network.untrained((score_inputs(league.need, company).shape[1], 64, 32, 1), rng),
    )


def _cooled(number: int, rounds: int) -> float:
    return max(0, 1 - (rounds - 1 - number) / min(rounds, _COOLING_ROUNDS))


def _ordago_endings(played: Round) -> float:
    ended = (played.company.roles == _SOBER).all(1) & (played.finished.need.min(1) <= 0)
    return float(played.finished.ordago[ended].mean()) if ended.any() else _ORDAGO_ENDINGS


def _tolls(endings: float) -> Floats:
    """Left alone Hard would end too many games by órdago, so it pays for each, more if it overdoes them."""
    tolls = np.zeros(len(Move), np.float32)
    tolls[Move.ENVIDO_10] = 0.002
    tolls[Move.ORDAGO] = max(0, 0.015 + 0.25 * (endings - _ORDAGO_ENDINGS))
    return tolls


def _new_match(rng: np.random.Generator) -> Match:
    roles = list(_TABLES)[rng.choice(len(_TABLES), p=list(_TABLES.values()))]
    target = max(TARGETS) if rng.random() < 0.5 else TARGETS[rng.integers(len(TARGETS))]
    # Some games start at any score, or lopsided ones would hardly be practised.
    first, second = (target, target) if rng.random() < 0.9 else rng.integers(1, target + 1, 2).tolist()
    return Match(
        roles,
        variant=int(rng.integers(len(REYES))),
        need=(first, second),
        games=1 if rng.random() < 0.75 else 3,
        style=sparring_style(rng) if _FIXED in roles else NO_STYLE,
        senas_on=rng.random() < 0.88,
        quiet=(rng.random() < 0.08, rng.random() < 0.08, False, False),
    )


def _game_chances(judge: Network) -> Floats:
    """The judge's verdict on every score, with Hard in all four seats."""
    shape = (len(REYES), max(TARGETS) + 1, max(TARGETS) + 1)
    variant, *need = np.indices(shape).reshape(3, -1)
    size = len(variant)
    company = Company(np.full((size, 4), _SOBER), np.tile(NO_STYLE, (size, 1)), variant, np.ones(size, int))
    return chance_between_hands(judge, np.array(need).T, company).reshape(shape)
