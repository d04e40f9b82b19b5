"""The second part of Hard's training: from a strong player with conventions of its own to a club player.

docs/developing/computer-players.md gives the reasons.
"""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from games.bots.hard import Trained
from games.bots.moves import BETS, Move
from games.bots.variants import DECK_OF
from games.lab.training.experience import by_style, play_round
from games.lab.training.league import NO_STYLE, League, Match, Role
from games.lab.training.learner import Learner, Lesson
from games.lab.training.random_styles import plain_style, sparring_style
from games.lab.training.self_play import TABLES, excess_ordago_endings, finish, new_match, untrained_networks
from games.lab.training.syllabus import BOUNTY_BY_SIZE

#: What the first part made, kept so that this one can be repeated alone.
FOUNDATION_FILE = Path(__file__).with_name("foundation.npz")
ROUNDS = 860

_SOBER, _BOLD, _FIXED = Role
#: Who meets whom, and how often. A FIXED third seat beside Hard is a partner who bets their own cards.
_TABLES = {
    (_SOBER, _BOLD, _SOBER, _BOLD): 0.45,
    (_SOBER, _FIXED, _FIXED, _FIXED): 0.27,
    (_SOBER, _FIXED, _SOBER, _FIXED): 0.18,
    (_SOBER, _SOBER, _FIXED, _SOBER): 0.04,
    (_SOBER, _SOBER, _SOBER, _SOBER): 0.06,
}
_FOUR_REYES, _HOUSE_RULES = 0.4, 0.3

#: The schedule is in rounds of a run of the default length, and is stretched to fit any other.
#: The critic and the judge start from nothing, and would mislead the policy at first.
_WARM_UP = 21
#: Rates run geometrically from one point to the next, and are still falling at the end.
_STAGES = (0, 70, 210, 420, 1260)
_RATE = (8e-4, 6e-4, 6e-4, 6e-4, 5e-4)
_SOBER_PACE = (0.3, 0.35, 0.2, 0.13, 0.08)
_BOUNTY = (0.002, 0.002, 0.002, 0.001, 0.001)
#: When the bold network starts again from Hard, and so finds a different leak.
_RESTARTS = (168, 462)
#: From here on the customs pull harder.
_CLOSING, _CLOSING_PULL = 700, 1.3
#: From here on Hard's weights are averaged, which evens out its answers to the latest rival.
_AVERAGED_FROM = 740

#: These are in chance of the game.
_PULL, _BOLD_PULL, _CUSTOM_PULL = 0.0005, 0.0007, 0.01
_FIRST_ORDAGO_TOLL, _ENVIDO_10_TOLL, _CUT_BOUNTY = 0.05, 0.001, 0.001
#: The toll moves until Hard ends this share of its games against itself by an accepted órdago.
_ORDAGO_ENDINGS = 0.31


def fine_tune(
    start: Trained, seed: int, rounds: int, progress: Callable[[int], None], tables: int = TABLES
) -> Trained:
    """A round is one hand at every table."""
    rng, hard = np.random.default_rng(seed), start.policy.network
    league, sober, bold, average = League(tables, club_match, rng), hard.copy(), hard.copy(), hard.copy()
    networks = replace(untrained_networks(league, rng), policies=(sober, bold))
    learner, ordago_toll, averaged = Learner(networks, rng), _FIRST_ORDAGO_TOLL, 0
    for number in range(rounds):
        done = number * ROUNDS / rounds
        if number in [restart * rounds // ROUNDS for restart in _RESTARTS]:
            bold.become_mean_of(sober)
        played = play_round(league, networks, by_style(rng), rng, with_customs=True)
        ordago_toll = max(0, ordago_toll + 0.001 * excess_ordago_endings(played, _ORDAGO_ENDINGS))
        learner.learn(played, _lesson(done, ordago_toll))
        averaged = averaged + 1 if done >= _AVERAGED_FROM else 0
        average.move_towards(sober, 1 / max(averaged, 1))
        progress(1)
    return finish(replace(networks, policies=(average, average)), seed, tables)


def club_match(rng: np.random.Generator) -> Match:
    roles = list(_TABLES)[rng.choice(len(_TABLES), p=list(_TABLES.values()))]
    plain, *with_house_rules = np.flatnonzero(int(rng.random() < _FOUR_REYES) == DECK_OF).tolist()
    variant = int(rng.choice(with_house_rules)) if rng.random() < _HOUSE_RULES else plain
    match = replace(new_match(rng, roles), variant=variant, style=NO_STYLE)
    beside_plain_partner = roles[2] is _FIXED
    if roles[1] is _FIXED:
        plain_rivals = rng.random() < (0.7 if beside_plain_partner else 0.45)
        match = replace(match, style=plain_style(rng) if plain_rivals else sparring_style(rng))
    if beside_plain_partner:
        human = rng.random() < 0.85
        quiet = (False, False, human and rng.random() < 0.3, False)
        match = replace(match, partner_style=plain_style(rng), human_partner=human, quiet=quiet)
    return match


def _lesson(done: float, ordago_toll: float) -> Lesson:
    def now(points: tuple[float, ...]) -> float:
        return float(np.exp(np.interp(done, _STAGES, np.log(points))))

    tolls, bounties = np.zeros((2, len(Move)), np.float32)
    tolls[[Move.ENVIDO_10, Move.ORDAGO]] = _ENVIDO_10_TOLL, ordago_toll
    bounties[BETS] = now(_BOUNTY) * np.array(BOUNTY_BY_SIZE)
    bounties[Move.NO_HAY_MUS] = _CUT_BOUNTY
    return Lesson(
        now(_RATE),
        _PULL,
        tolls,
        moves_policy=done >= _WARM_UP,
        sober_pace=now(_SOBER_PACE),
        bold_pull=_BOLD_PULL,
        bounties=bounties,
        custom_pull=_CUSTOM_PULL * (_CLOSING_PULL if done >= _CLOSING else 1),
    )
