"""A batch as its actors see it. Seats run from the actor: self, next rival, partner, other rival."""

from typing import Any

import numpy as np
from msgspec import Struct
from msgspec.structs import astuple

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, NOBODY, Batch
from games.bots.clues import YES, clue_number
from games.bots.discards import hand_values
from games.bots.hands import JUEGO, PARES, all_hands
from games.bots.moves import ENVIDOS, Move
from games.bots.odds import Odds, lance_odds

SELF, PARTNER = 0, 2
RIVALS = slice(1, None, 2)
AROUND = (np.arange(4)[:, None] + np.arange(4)) % 4

_IS_EARLIER = np.array([[lance < stage < MUS_STAGE for lance in range(4)] for stage in range(5)])
_PLAIN_PIEDRA = np.array([1, 1, 0, 0])
_USUAL_WORTH = np.array([1.3, 2.3])


class Situation(Struct, frozen=True):
    """Fields named as in `Batch` mean the same, turned to the actor. It holds no other seat's cards."""

    variant: Ints
    senas_on: Flags
    hand: Ints
    position: Ints
    #: The actor's pair first.
    need: Ints
    stage: Ints
    mus_rounds: Ints
    drew: Ints
    senas: Ints
    declared: Ints
    speakers: Flags
    stake: Ints
    deje: Ints
    ordago: Flags
    last_word: Flags
    marks: Floats
    accepted: Ints
    #: By lance: 1 if the rivals refused, -1 if the actor's pair did.
    conceded: Ints
    tallies: Floats
    odds: Odds
    #: In piedras: the hand's value, and that with what the partner's señas add or take away.
    value: Floats
    backed_value: Floats
    #: The three odds in the lance being played.
    now: Odds
    #: By seat and mark, in the lance being played.
    marks_now: Floats
    #: By pair and lance: the piedras for pares, juego or punto that it is known to get if it wins.
    worth: Floats
    #: `need`, less what the closed lances are expected to pay.
    outlook: Floats
    #: The rough chance of the game at the outlook, and after refusing, winning or losing the bet.
    prospects: Floats
    #: The chance in the lance above which accepting beats refusing.
    break_even: Floats
    legal: Flags

    def take(self, rows: Ints) -> "Situation":
        """A copy of those rows."""
        columns: list[Any] = [
            Odds(*[part[rows] for part in astuple(one)]) if isinstance(one, Odds) else one.take(rows, 0)
            for one in astuple(self)
        ]
        return Situation(*columns)


def situation_of(batch: Batch, odds: Odds | None = None) -> Situation:
    """`odds` replaces those that the clues give."""
    rows, actor = np.arange(len(batch)), batch.actor
    column, seats = rows[:, None], AROUND[actor]
    hand, need = batch.hands[rows, actor], batch.need[column, seats[:, :2] % 2]
    drew, declared, marks = (
        batch.drew[column, seats],
        batch.declared[column, seats],
        batch.marks[column, seats],
    )
    senas = batch.senas[column, actor[:, None], seats]
    odds = odds or lance_odds(hand, actor, clue_number(batch.variant[:, None], drew, senas, declared)[:, 1:])
    conceded = (batch.conceded != NOBODY) * np.where(batch.conceded == actor[:, None] % 2, 1, -1)
    lance = batch.stage % MUS_STAGE

    worth = _expected_worth(hand, declared, batch.stage)
    pays = count_pays(worth, batch.accepted, conceded)
    ours = np.where(conceded, conceded > 0, odds.pair)
    earlier = _IS_EARLIER[batch.stage]
    outlook = need - (pays * np.stack([ours * earlier, (1 - ours) * earlier], axis=1)).sum(2)
    prospects = _prospects(batch, need, outlook, worth[rows, :, lance])
    _, refused, won, lost = prospects.T
    value = hand_values()[hand]
    return Situation(
        variant=batch.variant,
        senas_on=batch.senas_on,
        hand=hand,
        position=actor,
        need=need,
        stage=batch.stage,
        mus_rounds=batch.mus_rounds,
        drew=drew,
        senas=senas,
        declared=declared,
        speakers=batch.speakers[column, seats],
        stake=batch.stake,
        deje=batch.deje,
        ordago=batch.ordago,
        last_word=batch.last_word,
        marks=marks,
        accepted=batch.accepted,
        conceded=conceded,
        tallies=batch.tallies[column, seats],
        odds=odds,
        value=value,
        backed_value=value + 2.5 * (odds.partner[:, PARES:].sum(1) - 2 / 3),
        now=Odds(odds.pair[rows, lance], odds.own[rows, lance], odds.partner[rows, lance]),
        marks_now=marks[rows, :, batch.stage],
        worth=worth,
        outlook=outlook,
        prospects=prospects,
        break_even=(refused - lost) / (won - lost + 1e-6) * (batch.deje > 0),
        legal=_legal(batch),
    )


def clues_of(seen: Situation) -> Ints:
    """By row: a clue number for the next rival, the partner and the other rival."""
    return clue_number(seen.variant[:, None], seen.drew, seen.senas, seen.declared)[:, 1:]


def count_pays(worth: Floats, accepted: Ints, conceded: Ints) -> Floats:
    """By pair and lance: what the count gives that pair if it wins."""
    return worth + np.where(accepted, accepted, _PLAIN_PIEDRA * (conceded == 0))[:, None]


def rough_chance(need: Floats | Ints, rivals_need: Floats | Ints) -> Floats:
    """A smooth guess at the chance of the game: a lead counts for more the less is left to play."""
    ours, theirs = np.maximum(need, 0), np.maximum(rivals_need, 0)
    chance: Floats = 1 / (1 + np.exp(0.9 * (ours - theirs) / np.sqrt(ours + theirs + 1)))
    return chance


def _expected_worth(hand: Ints, declared: Ints, stage: Ints) -> Floats:
    """By pair and lance: the piedras for pares, juego or punto that the pair gets if it wins."""
    held = (declared == YES) * _USUAL_WORTH
    held[:, SELF] = all_hands().worth[hand, 2:]
    worth = np.zeros((len(hand), 2, 4))
    worth[:, :, 2:] = held[:, :2] + held[:, 2:]
    worth[:, :, JUEGO] += ((stage == JUEGO) & (worth[:, 0, JUEGO] == 0))[:, None]
    return worth


def _prospects(batch: Batch, need: Ints, outlook: Floats, worth: Floats) -> Floats:
    ours, theirs = np.tile(outlook.T[:, None], (1, 4, 1))
    stake = np.maximum(batch.stake, 2)
    theirs[1] -= np.maximum(batch.deje, 1) + worth[:, 1]
    ours[2] -= stake + worth[:, 0]
    theirs[3] -= stake + worth[:, 1]
    # Expected piedras are not certain ones, so going out by the count is likely and no more.
    chances = rough_chance(ours, theirs)
    chances += (
        0.7 * ((ours <= 0) & (theirs > 0)) * (1 - chances) - 0.7 * ((theirs <= 0) & (ours > 0)) * chances
    )
    chances[1, batch.deje >= need[:, 1]] = 0
    chances[2, batch.ordago] = 1
    chances[3, batch.ordago] = 0
    return chances.T


def _legal(batch: Batch) -> Flags:
    in_mus, facing = batch.stage == MUS_STAGE, batch.deje > 0
    may_bet = ~(in_mus | batch.ordago)
    legal = np.empty((len(batch), len(Move)), bool)
    legal[:, Move.MUS] = legal[:, Move.NO_HAY_MUS] = in_mus
    legal[:, Move.PASO] = ~(in_mus | facing)
    legal[:, Move.NO_QUIERO] = legal[:, Move.QUIERO] = facing
    # Once the stake would take either pair out, more piedras mean nothing. This also keeps it legal.
    legal[:, ENVIDOS] = (may_bet & (batch.stake < batch.need.max(1)))[:, None]
    legal[:, Move.ORDAGO] = may_bet
    return legal
