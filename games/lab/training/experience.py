"""Plays a hand at every table of a league, and works out what each of the learner's moves was worth."""

from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import Batch
from games.bots.clues import caught
from games.bots.features import features
from games.bots.manners import Partner, polite_moves
from games.bots.moves import BETS, Move, pick
from games.bots.network import Network, logit, softmax
from games.bots.plain_play import urge_to_bet
from games.bots.prudence import MOST_MUS_ROUNDS, prudent_moves
from games.bots.simulator import play_out, showdown
from games.bots.situation import Situation, rough_chance, situation_of
from games.bots.styles import DICE, styled_moves
from games.lab.training.customs import floors_of, veiled_ordagos
from games.lab.training.league import NO_VETERAN, League, Role
from games.lab.training.values import Company, chance_between_hands, critic_inputs, move_values, score_inputs

#: Chooses for the FIXED seats, given their tables' styles.
FixedPlayer = Callable[[Situation, Floats], Ints]

#: The widths of the policy's hidden layers.
_HIDDEN = (192, 96)
#: How far a move is judged by what followed it, rather than by the critic's next estimate.
_HINDSIGHT = 0.5
#: By move: how often it is made, beside the others, when all are worth the same.
QUIET_PLAY = np.log(np.array([1, 1, 1, 1, 1, 0.7, 0.25, 0.04, 0.01, 0.02], np.float32))
#: The same for the bold network, which must try large bets often or Hard would not learn to answer them.
BOLD_PLAY = np.log(np.array([1, 1, 1, 1, 1, 0.5, 0.3, 0.3, 0.1, 0.1], np.float32))


class Networks(Struct, frozen=True):
    #: By role: SOBER, then BOLD.
    policies: tuple[Network, Network]
    critic: Network
    judge: Network
    #: The bold networks that have been retired, which Hard must go on answering.
    veterans: list[Network]


class Decisions(Struct):
    """A row for each move of the learner. Chances of the game are those of the mover's pair."""

    table: Ints
    pair: Ints
    role: Ints
    inputs: Floats
    secrets: Floats
    allowed: Flags
    faces_ordago: Flags
    #: As in `customs`.
    floors: Floats
    veiled_ordagos: Flags
    #: By move: the log-odds of plain play, the chance of making it, and the critic's guess and verdict.
    leanings: Floats
    chances: Floats
    guesses: Floats
    values: Floats
    move: Ints
    #: These two are filled in when the hand is over.
    lances_won: Flags
    outcome: Floats

    def take(self, rows: Ints) -> "Decisions":
        return Decisions(*[column.take(rows, 0) for column in astuple(self)])


class Round(Struct, frozen=True):
    """One hand at every table. `before` and `after` are the chances of the mano's pair."""

    company: Company
    need: Ints
    finished: Batch
    before: Floats
    after: Floats
    decisions: Decisions


def untrained_networks(league: League, rng: np.random.Generator) -> Networks:
    batch, company = league.deal()[0], Company.of(league)
    seen = features(situation_of(batch)).shape[1]
    secret = critic_inputs(batch, company.roles, company.styles, np.zeros(len(batch)))[0].shape[1]
    policy = Network.untrained((seen, *_HIDDEN, len(Move) + 4), rng)
    policy.biases[-1][: len(Move)] = QUIET_PLAY
    critic = Network.untrained((seen + secret, 96, 48, len(Move) + 1), rng)
    judge = Network.untrained((score_inputs(league.need, company).shape[1], 64, 32, 1), rng)
    return Networks((policy, policy.copy()), critic, judge, [])


def play_round(league: League, networks: Networks, fixed: FixedPlayer, rng: np.random.Generator) -> Round:
    company, need = Company.of(league), league.need.copy()
    before = chance_between_hands(networks.judge, need, company)
    edge = logit(before) - logit(rough_chance(need[:, 0], need[:, 1]))
    steps: list[Decisions] = []

    def choose(batch: Batch, tables: Ints) -> Ints:
        moves = np.zeros(len(batch), int)
        is_fixed = company.roles[tables, batch.actor] == Role.FIXED
        beside_fixed = company.roles[tables, batch.actor - 2] == Role.FIXED
        veteran = np.where(is_fixed, league.veteran[tables], NO_VETERAN)
        if (old := veteran != NO_VETERAN).any():
            moves[old] = _veterans_moves(situation_of(batch.take(old)), veteran[old], networks.veterans, rng)
        if (styled := is_fixed & ~old).any():
            styles = np.where(beside_fixed[:, None], league.styles[tables], league.partner_styles[tables])
            moves[styled] = fixed(situation_of(batch.take(styled)), styles[styled])
        if not is_fixed.all():
            learning, beside_human = (
                batch.take(~is_fixed),
                (beside_fixed & league.human_partner[tables])[~is_fixed],
            )
            _overlook_silence(learning, np.flatnonzero(beside_human))
            seen = situation_of(learning)
            steps.append(
                _decide(learning, seen, beside_human, tables[~is_fixed], company, edge, networks, rng)
            )
            moves[~is_fixed] = steps[-1].move
        return moves

    finished = play_out(*league.deal(), choose)
    after = 1 - chance_between_hands(networks.judge, finished.need[:, ::-1], company.moved_on())
    league.advance(finished)
    return Round(company, need, finished, before, after, _in_hindsight(steps, finished, after))


def any_move(seen: Situation) -> Flags:
    """Every legal move, as long as the mus ends some time."""
    allowed = seen.legal.copy()
    allowed[:, Move.MUS] &= seen.mus_rounds < MOST_MUS_ROUNDS
    return allowed


def by_style(rng: np.random.Generator) -> FixedPlayer:
    """FIXED seats that play their tables' styles."""
    return lambda seen, styles: styled_moves(seen, styles, any_move(seen), rng.random((len(styles), DICE)))


def _veterans_moves(seen: Situation, which: Ints, veterans: list[Network], rng: np.random.Generator) -> Ints:
    scores = _scores(veterans, which, features(seen))
    return pick(softmax(scores, any_move(seen)), rng.random(len(which)))


def _scores(policies: Sequence[Network], which: Ints, inputs: Floats) -> Floats:
    """By row and move, each row from its own one of the policies."""
    scores = np.empty((len(which), len(Move)), np.float32)
    for number, policy in enumerate(policies):
        rows = np.flatnonzero(which == number)
        scores[rows] = policy(inputs.take(rows, 0))[:, : len(Move)]
    return scores


def _overlook_silence(batch: Batch, rows: Ints) -> None:
    """Leaves the actor only the señas that its partner sent, since a person may not send them all."""
    from_partner = rows, batch.actor[rows], batch.actor[rows] - 2
    batch.senas[from_partner] = caught(batch.senas[from_partner], np.ones(2, bool))


def _decide(
    batch: Batch,
    seen: Situation,
    beside_human: Flags,
    tables: Ints,
    company: Company,
    edge: Floats,
    networks: Networks,
    rng: np.random.Generator,
) -> Decisions:
    roles = company.roles[tables, batch.actor]
    inputs, bold = features(seen), roles == Role.BOLD
    allowed = np.where(bold[:, None], any_move(seen), prudent_moves(seen))
    if beside_human.any():
        allowed[beside_human] = polite_moves(allowed, seen, Partner.HUMAN)[beside_human]
    chances = softmax(_scores(networks.policies, roles, inputs), allowed)
    move = pick(chances, rng.random(len(batch)))
    secrets, guesses = critic_inputs(batch, company.roles[tables], company.styles[tables], edge[tables])
    return Decisions(
        table=tables,
        pair=batch.actor % 2,
        role=roles,
        inputs=inputs,
        secrets=secrets,
        allowed=allowed,
        faces_ordago=seen.ordago,
        floors=floors_of(seen),
        veiled_ordagos=veiled_ordagos(seen),
        leanings=np.where(bold[:, None], BOLD_PLAY, _plain_play(seen)),
        chances=chances,
        guesses=guesses,
        values=move_values(networks.critic(np.concatenate([inputs, secrets], axis=1)), guesses),
        move=move,
        lances_won=np.zeros((len(batch), 4), bool),
        outcome=np.zeros(len(batch)),
    )


def _plain_play(seen: Situation) -> Floats:
    """Good cards cut, bet and accept. Where nothing is gained by guile, a partner should see this."""
    leanings = np.tile(QUIET_PLAY, (len(seen.hand), 1))
    leanings[:, Move.NO_HAY_MUS] += 0.5 * (seen.backed_value - 10)
    leanings[:, Move.QUIERO] += 2 * (seen.now.pair - 0.5)
    leanings[:, BETS] += urge_to_bet(seen.now.pair)[:, None]
    return leanings


def _in_hindsight(steps: list[Decisions], finished: Batch, after: Floats) -> Decisions:
    """Works back from the end, averaging over each later move so that its dice add no noise."""
    later = after.copy()
    for step in reversed(steps):
        step.outcome = np.where(step.pair, 1 - later[step.table], later[step.table])
        surprise = step.outcome - step.values[np.arange(len(step.move)), step.move]
        blended = (step.chances * step.values).sum(1) + _HINDSIGHT * surprise
        later[step.table] = np.where(step.pair, 1 - blended, blended)
    decisions = Decisions(*map(np.concatenate, zip(*map(astuple, steps), strict=True)))
    cards = showdown(finished.hands)
    won = np.array([cards.won_by(np.full(len(finished), pair)) for pair in range(2)])
    decisions.lances_won = won[decisions.pair, decisions.table]
    return decisions
