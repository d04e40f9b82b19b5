"""The search for a strategy that beats a level, seeing only what a player sees. It attacks three ways."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from games.bots.arrays import Floats, Ints
from games.bots.batch import Batch
from games.bots.hard import Policy, trained
from games.bots.moves import Move
from games.bots.situation import situation_of
from games.bots.strategy import Strategy
from games.bots.styles import Style
from games.lab.training.experience import any_move, play_round, untrained_networks
from games.lab.training.league import League, Match, Role
from games.lab.training.learner import Learner, Lesson
from games.lab.training.random_styles import sound_style
from games.lab.training.self_play import TABLES

Progress = Callable[[int], None]

GENERATIONS, ROUNDS = 4, 150
_CANDIDATES, _SURVIVORS = 10, 3
_TRIAL_GAMES = 500
_SEATING = (Role.BOLD, Role.FIXED, Role.BOLD, Role.FIXED)


def best_style(target: Strategy, generations: int, rng: np.random.Generator, progress: Progress) -> Strategy:
    """Evolves the thresholds of a player by rule of thumb."""
    styles = np.array([sound_style(rng) for _ in range(_CANDIDATES)])
    return _evolve(lambda genes: Strategy(Style(*genes).decide), styles, target, generations, rng, progress)


def best_retuning(
    target: Strategy, generations: int, rng: np.random.Generator, progress: Progress
) -> Strategy:
    """Evolves a copy of Hard that leans towards some moves, and may make any legal one."""

    def retuned(genes: Floats) -> Strategy:
        network = trained().policy.network.copy()
        network.biases[-1][: len(Move)] += genes
        return Strategy(Policy(network).decide, any_move)

    return _evolve(retuned, rng.normal(0, 1.5, (_CANDIDATES, len(Move))), target, generations, rng, progress)


def best_response(target: Strategy, rounds: int, rng: np.random.Generator, progress: Progress) -> Strategy:
    """Trains an unrestrained copy of Hard against this one target, which cannot learn back."""
    league = League(TABLES, lambda rng: Match(_SEATING, int(rng.integers(2))), rng)
    hard = trained().policy.network
    networks = replace(untrained_networks(league, rng), policies=(hard.copy(), hard.copy()))
    learner = Learner(networks, rng)
    for done in np.linspace(0, 1, rounds).tolist():
        played = play_round(league, networks, lambda seen, _: target.moves(seen, rng), rng)
        # The critic and the judge start from nothing, and would mislead the policy at first.
        lesson = Lesson(8e-4 * (1 - 0.95 * done), 0.002 * 0.15**done, moves_policy=done > 0.07)
        learner.learn(played, lesson)
        progress(1)
    return Strategy(Policy(networks.policies[Role.BOLD]).decide, any_move)


def win_rate(player: Strategy, rival: Strategy, games: int, rng: np.random.Generator) -> float:
    """In the simulator, at both 8 and 4 reyes."""
    league = League(games, lambda rng: Match(_SEATING, int(rng.integers(2))), rng)

    def choose(batch: Batch, tables: Ints) -> Ints:
        moves = np.zeros(len(batch), int)
        ours = league.roles[tables, batch.actor] == Role.BOLD
        for strategy, theirs in ((player, ours), (rival, ~ours)):
            if theirs.any():
                moves[theirs] = strategy.moves(situation_of(batch.take(theirs)), rng)
        return moves

    wins = sum(
        int(((played.need <= 0) & (league.roles[tables, :2] == Role.BOLD)).sum())
        for tables, played in league.one_game_each(choose)
    )
    return wins / games


def _evolve(
    build: Callable[[Floats], Strategy],
    genes: Floats,
    target: Strategy,
    generations: int,
    rng: np.random.Generator,
    progress: Progress,
) -> Strategy:
    """The cross-entropy method: each generation is drawn around the best of the last."""
    spread, centre = genes.std(0), genes.mean(0)
    for _ in range(generations):
        rates = [win_rate(build(candidate), target, _TRIAL_GAMES, rng) for candidate in genes]
        best = genes[np.argsort(rates)[-_SURVIVORS:]]
        centre, spread = best.mean(0), 0.7 * spread + 0.3 * best.std(0)
        genes = rng.normal(centre, spread, genes.shape)
        progress(1)
    return build(centre)
