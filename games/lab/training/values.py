"""Training's two estimates of the chance of the game: the *judge* between hands, the *critic* within one.

They may see everything, since neither plays.
"""

import numpy as np
from msgspec import Struct

from games.bots.arrays import Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.features import distance_features
from games.bots.hands import all_hands
from games.bots.moves import Move
from games.bots.network import Network, logit, sigmoid
from games.bots.simulator import deje_of_next_bet, showdown
from games.bots.situation import AROUND, rough_chance
from games.bots.variants import DECK_OF
from games.lab.training.league import League, Role

#: The critic's outputs are this many times the chance of the game, to bring them near 1.
CRITIC_SCALE = 8
_STYLE_SCALE = np.array([0.1, *[1] * 11], np.float32)


class Company(Struct, frozen=True):
    """Who plays at each table, and under what rules."""

    roles: Ints
    styles: Floats
    variant: Ints
    senas_on: Ints

    @classmethod
    def of(cls, league: League) -> "Company":
        styles = league.styles * _STYLE_SCALE
        return cls(league.roles.copy(), styles, league.variant.copy(), league.senas_on.astype(int))

    def moved_on(self) -> "Company":
        return Company(np.roll(self.roles, -1, axis=1), self.styles, self.variant, self.senas_on)


def score_inputs(need: Ints, company: Company) -> Floats:
    """What the judge reads. Its output corrects the log-odds of `rough_chance`."""
    fixed, bold = company.roles == Role.FIXED, company.roles == Role.BOLD
    side = fixed @ np.array([0.5, -0.5, 0.5, -0.5])
    rough = rough_chance(need[:, 0], need[:, 1])
    columns = [DECK_OF[company.variant], company.senas_on, logit(rough) / 2, 2 * rough - 1]
    parts = [np.array(columns).T, distance_features(need), fixed, bold, company.styles * side[:, None]]
    return np.concatenate(parts, axis=1, dtype=np.float32)


def chance_between_hands(judge: Network, need: Ints, company: Company) -> Floats:
    """The chance that the mano's pair wins the game."""
    correction = judge(score_inputs(need, company))[:, 0]
    return _chance(need[:, 0], need[:, 1], correction)


def critic_inputs(batch: Batch, roles: Ints, styles: Floats, edge: Floats) -> tuple[Floats, Floats]:
    """What the critic reads besides the actor's features, and for each move a guess that it corrects.

    `edge` is how far the mano's pair is above `rough_chance` at this table, in log-odds.
    """
    rows, pair, lance = np.arange(len(batch)), batch.actor % 2, batch.stage % MUS_STAGE
    cards, seats = showdown(batch.hands), AROUND[batch.actor]
    edge = edge * (1 - 2 * pair)

    def chance_after(need: Ints, accepted: Ints, conceded: Ints) -> Floats:
        need = cards.need_after(need, accepted, conceded)
        return _chance(need[rows, pair], need[rows, 1 - pair], edge)

    def after_refusal(winners: Ints, deje: Ints) -> Floats:
        need, conceded = batch.need.copy(), batch.conceded.copy()
        need[rows, winners] -= np.maximum(deje, 1)
        conceded[rows, lance] = winners
        return chance_after(need, batch.accepted, conceded)

    ours = cards.best == pair[:, None]
    accepted = batch.accepted.copy()
    accepted[rows, lance] = np.maximum(batch.stake, 2)
    en_paso = chance_after(batch.need, batch.accepted, batch.conceded)
    wanted = np.where(batch.ordago, ours[rows, lance], chance_after(batch.need, accepted, batch.conceded))
    refused = after_refusal(1 - pair, batch.deje)
    guess = np.where(batch.deje > 0, (wanted + refused) / 2, en_paso)
    conceding = after_refusal(pair, deje_of_next_bet(batch, rows))
    gaps = 6 * (np.array([wanted, refused, conceding, ours[rows, lance]]) - guess)
    gaps[-1] /= 4

    strengths = 2 * all_hands().percentile[batch.hands[rows[:, None], seats]] - 1
    roles = roles[rows[:, None], seats[:, 1:3]]
    known = batch.senas[rows[:, None], seats[:, 1::2]] > 0
    parts = [
        gaps.T,
        np.array([2 * guess - 1, 4 * guess * (1 - guess), edge / 2, 2 * ours[rows, lance] - 1]).T,
        2 * ours - 1,
        strengths[:, 1:].reshape(len(batch), -1),
        strengths[rows, :, lance],
        strengths[rows, :, lance] ** 7,
        cards.worth[rows[:, None], seats[:, :2] % 2, 2:].reshape(len(batch), -1) / 3,
        known[rows, :, batch.actor] | known[rows, :, seats[:, 2]],
        roles == Role.FIXED,
        roles == Role.BOLD,
        styles,
    ]
    guesses = np.repeat(guess[:, None], len(Move), axis=1)
    guesses[:, Move.QUIERO] = wanted
    guesses[batch.last_word, Move.NO_QUIERO] = refused[batch.last_word]
    return np.concatenate(parts, axis=1, dtype=np.float32), guesses.astype(np.float32)


def move_values(outputs: Floats, guesses: Floats) -> Floats:
    """By move: the chance of the game. The critic's last output is shared by all moves."""
    return guesses + (outputs[:, :-1] + outputs[:, -1:]) / CRITIC_SCALE


def _chance(need: Ints, rivals_need: Ints, correction: Floats) -> Floats:
    going_on = sigmoid(logit(rough_chance(need, rivals_need)) + correction)
    return np.where(need <= 0, 1, np.where(rivals_need <= 0, 0, going_on))
