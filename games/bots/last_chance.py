"""When passing or refusing all but loses the game, so that a pair does better to stake it on one lance."""

from itertools import product

import numpy as np

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE
from games.bots.hands import CHICA, GRANDE
from games.bots.situation import Situation, count_pays, rough_chance

#: As a chance of the game.
ALL_BUT_LOST = 0.12
#: As a chance in the lance.
HOPELESS = 0.03
#: Rivals this close to the target may go out in the count.
WITHIN_REACH = 8
#: What the rivals need at most, and the pair at least, for a computer player to have no choice.
_ON_THE_BRINK, _FAR_OFF = 2, 10
#: With less chance of the game than this, any cards will do.
_NOTHING_TO_LOSE = 0.02
#: How much likelier the lance must be than the game, since rivals accept with their better cards.
_WORTH_STAKING = 2
#: By lance: what its winner usually gets for pares or juego that are yet to be declared.
_UNDECLARED = np.array([0, 0, 1.5, 2.5])
#: Every way in which the four lances can fall: 1 where the actor's pair wins.
_OUTCOMES = np.array(list(product((0, 1), repeat=4)))


def must_fight(seen: Situation) -> Flags:
    """The plainest cases, which bind every level. If all did, most games would end by órdago."""
    return _fights(seen, (seen.need[:, 1] <= _ON_THE_BRINK) & (seen.need[:, 0] >= _FAR_OFF))


def should_fight(seen: Situation) -> Flags:
    return _fights(seen, seen.need[:, 1] - seen.deje <= WITHIN_REACH)


def _fights(seen: Situation, among: Flags) -> Flags:
    fights = np.zeros(len(seen.hand), bool)
    # A first no quiero is free, since the partner can still answer.
    rows = np.flatnonzero(among & (seen.stage < MUS_STAGE) & ((seen.deje == 0) | seen.last_word))
    if not len(rows):
        return fights
    # Facing an órdago with the last word, it has no partner left to count on.
    quiet, now = chance_if_quiet(seen, rows), np.where(seen.ordago, seen.now.own, seen.now.pair)[rows]
    # Chica always comes, so it can be waited for unless Grande alone takes the rivals out.
    waits = (seen.stage[rows] == GRANDE) & (seen.need[rows, 1] - seen.deje[rows] > 1)
    waits &= seen.odds.pair[rows, CHICA] > now
    # To say órdago can win without the cards, but to accept one cannot.
    any_cards = (quiet < _NOTHING_TO_LOSE) & ~seen.ordago[rows]
    worth_it = (now > np.maximum(_WORTH_STAKING * quiet, HOPELESS)) | any_cards
    fights[rows] = (quiet < ALL_BUT_LOST) & worth_it & ~waits
    return fights


def chance_if_quiet(seen: Situation, rows: Ints) -> Floats:
    """Of the game, if the pair passes or refuses now and nobody bets again."""
    lances, stage, deje = np.arange(4), seen.stage[rows, None], seen.deje[rows]
    conceded = np.where((lances == stage) & (deje[:, None] > 0), -1, seen.conceded[rows])
    wins = np.where(conceded, conceded > 0, seen.odds.pair[rows])[:, None]
    likely = np.where(_OUTCOMES, wins, 1 - wins).prod(2)
    pays = count_pays(seen.worth[rows], seen.accepted[rows], conceded)
    pays = np.maximum(pays, (_UNDECLARED * (lances > stage))[:, None])
    # By row, outcome and lance: what each pair still needs once that lance is paid.
    ours = seen.need[rows, 0, None, None] - (pays[:, None, 0] * _OUTCOMES).cumsum(2).round()
    theirs = (seen.need[rows, 1] - deje)[:, None, None] - (pays[:, None, 1] * (1 - _OUTCOMES)).cumsum(
        2
    ).round()
    our_wait, their_wait = (ours > 0).sum(2), (theirs > 0).sum(2)
    goes_on = rough_chance(ours[..., -1], theirs[..., -1]) * (their_wait == len(lances))
    chances: Floats = (likely * np.where(our_wait < their_wait, 1, goes_on)).sum(1)
    return chances
