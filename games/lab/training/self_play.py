"""The first part of Hard's training: from random weights to a strong player, its *foundation*."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Floats
from games.bots.features import features
from games.bots.hard import Policy, Trained
from games.bots.moves import Move
from games.bots.network import Network
from games.bots.situation import situation_of
from games.engine.match import REYES, TARGETS
from games.lab.training.experience import QUIET_PLAY, Networks, Round, by_style, play_round
from games.lab.training.lance_fit import fit_lances
from games.lab.training.league import NO_STYLE, League, Match, Role
from games.lab.training.learner import Learner
from games.lab.training.random_styles import sparring_style
from games.lab.training.syllabus import WORKSHOPS, lesson_for, restarts
from games.lab.training.values import Company, chance_between_hands, critic_inputs, score_inputs

ROUNDS = 1250
TABLES = 4096

#: The share of its games against itself that Hard should end by an accepted órdago, at most.
_ORDAGO_ENDINGS = 0.19

_SOBER, _BOLD, _FIXED = Role
#: Who meets whom, and how often.
_TABLES = {
    (_SOBER, _SOBER, _SOBER, _SOBER): 0.1,
    (_SOBER, _BOLD, _SOBER, _BOLD): 0.71,
    (_SOBER, _FIXED, _SOBER, _FIXED): 0.17,
    (_SOBER, _SOBER, _FIXED, _SOBER): 0.02,
}


class _Workshop:
    """One process's share of the training, with tables, a bold rival and a critic of its own."""

    def __init__(self, seed: int, number: int, tables: int) -> None:
        self._number, self._rng = number, np.random.default_rng([seed, number])
        self._league = League(tables, _new_match, self._rng)
        self.networks = untrained_networks(self._league, np.random.default_rng(seed))
        self._learner = Learner(self.networks, self._rng)
        self._ordago_toll = 0.015

    def practise(self, number: int, rounds: int) -> "_Workshop":
        """Returns itself, since the work may be done on a copy in another process."""
        sober, bold = self.networks.policies
        if restarts(number, rounds, self._number):
            bold.become_mean_of(sober)
        played = play_round(self._league, self.networks, by_style(self._rng), self._rng)
        # Left alone Hard would end too many games by órdago, so it pays for each, more while it does.
        self._ordago_toll = max(0, self._ordago_toll + 0.001 * excess_ordago_endings(played, _ORDAGO_ENDINGS))
        self._learner.learn(played, lesson_for(number, rounds, self._number, self._ordago_toll))
        return self


def train(
    seed: int, rounds: int, progress: Callable[[int], None], tables: int = TABLES, *, processes: bool = False
) -> Trained:
    """Each round plays one hand at every table of each workshop. Hard is then the mean of theirs.

    `processes` gives the same result sooner, but the calling script then needs a `__main__` guard.
    """
    workshops = [_Workshop(seed, number, tables) for number in range(WORKSHOPS)]
    pool = ProcessPoolExecutor(WORKSHOPS - 1, get_context("spawn")) if processes else ThreadPoolExecutor()
    with pool:
        for number in range(rounds):
            elsewhere = [pool.submit(workshop.practise, number, rounds) for workshop in workshops[1:]]
            workshops = [workshops[0].practise(number, rounds), *(job.result() for job in elsewhere)]
            first, *others = (workshop.networks.policies[_SOBER] for workshop in workshops)
            first.become_mean_of(first, *others)
            for other in others:
                other.become_mean_of(first)
            progress(1)
    return finish(workshops[0].networks, seed, tables)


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


def excess_ordago_endings(played: Round, wanted: float) -> float:
    """How far above that share of its games against itself Hard has just ended by órdago."""
    ended = (played.company.roles == _SOBER).all(1) & (played.finished.need.min(1) <= 0)
    return float(played.finished.ordago[ended].mean()) - wanted if ended.any() else 0


def _new_match(rng: np.random.Generator) -> Match:
    return new_match(rng, list(_TABLES)[rng.choice(len(_TABLES), p=list(_TABLES.values()))])


def new_match(rng: np.random.Generator, roles: tuple[Role, ...]) -> Match:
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
        disguised=rng.random() < 0.5,
    )


def _game_chances(judge: Network) -> Floats:
    """The judge's verdict on every score, with Hard in all four seats."""
    shape = (len(REYES), max(TARGETS) + 1, max(TARGETS) + 1)
    variant, *need = np.indices(shape).reshape(3, -1)
    size = len(variant)
    company = Company(np.full((size, 4), _SOBER), np.tile(NO_STYLE, (size, 1)), variant, np.ones(size, int))
    return chance_between_hands(judge, np.array(need).T, company).reshape(shape)
