"""Calls that no level makes, whatever else it thinks: the blunders that ruin a partner's game."""

import numpy as np

from games.bots.arrays import Flags
from games.bots.last_chance import HOPELESS, WITHIN_REACH, must_fight
from games.bots.moves import AMOUNTS, BETS, REFUSED, Move
from games.bots.situation import PARTNER, Situation

MOST_MUS_ROUNDS = 4
#: Hand values, in piedras. An average hand is worth nearly 9.
FINE_HAND, _POOR_HAND = 12.5, 8.3
_PLAINLY_BAD = 0.35
_NEAR_CERTAIN = 0.8
_LARGE_STAKE = 10
#: A share of the risk at which accepting an órdago breaks even. At 0.3, órdagos on the best cards rob Hard.
_SLIGHT_RISK = 0.2


def prudent_moves(seen: Situation) -> Flags:
    allowed = seen.legal.copy()
    # Before the partner has spoken, a mus on a fine hand can be a trap. Afterwards it may break the hand up.
    must_cut = (seen.mus_rounds >= MOST_MUS_ROUNDS) | (seen.value > FINE_HAND) & (seen.position >= PARTNER)
    allowed[:, Move.MUS] &= ~must_cut
    # Cutting every hand costs little, but a game with no mus is not one that people sit down to play.
    allowed[:, Move.NO_HAY_MUS] &= (
        must_cut | (seen.backed_value > _POOR_HAND) | (seen.need.min(1) <= WITHIN_REACH)
    )

    forced = seen.deje >= seen.need[:, 1]
    allowed[:, Move.NO_QUIERO] &= ~forced
    partner_is_out = seen.marks_now[:, PARTNER, REFUSED] > 0
    hopeless = (seen.now.own < HOPELESS) & (partner_is_out | (seen.now.partner < 0.5))
    allowed[:, Move.QUIERO] &= forced | ~(hopeless & (seen.ordago | (seen.stake >= _LARGE_STAKE)))

    # A pair that leads has the most to lose, so it stakes the game only on very good cards.
    leading = (seen.prospects[:, 0] > 0.6) & ~forced
    allowed[:, Move.ORDAGO] &= ~leading | (seen.now.pair >= _NEAR_CERTAIN)
    # Twenty is an órdago in all but name. Only rivals in training bet it.
    allowed[:, Move.ENVIDO_20] = False
    # Nobody gains by a bet larger than the one that already takes either pair out.
    room = seen.need.max(1) - seen.stake
    allowed[:, Move.ENVIDO_5 : Move.ORDAGO] &= AMOUNTS[Move.ENVIDO_2 : Move.ENVIDO_20] < room[:, None]
    return fighting_moves(allowed, seen, must_fight(seen))


def fighting_moves(allowed: Flags, seen: Situation, fights: Flags) -> Flags:
    """In place. Where it `fights`, all that is left is to say órdago, or to accept one."""
    allowed[fights] = False
    allowed[fights, np.where(seen.ordago[fights], Move.QUIERO, Move.ORDAGO)] = True
    return allowed


def firm_moves(seen: Situation) -> Flags:
    """The prudent moves, less the refusal of an órdago on cards that few hands beat."""
    firm = prudent_moves(seen)
    too_good = seen.ordago & (1 - seen.now.own < _SLIGHT_RISK * (1 - seen.break_even))
    firm[:, Move.NO_QUIERO] &= ~(too_good & firm[:, Move.QUIERO])
    return firm


def plain_moves(seen: Situation) -> Flags:
    """The prudent moves, less every bet made as the underdog that it is free not to make."""
    plain = prudent_moves(seen)
    plain[:, BETS] &= ((seen.now.pair >= 0.5) | ~plain[:, : BETS.start].any(1))[:, None]
    return plain


def honest_moves(seen: Situation) -> Flags:
    """The plain moves, less every quiero on plainly bad cards."""
    honest = plain_moves(seen)
    honest[:, Move.QUIERO] &= (seen.now.pair >= _PLAINLY_BAD) | ~honest[:, Move.NO_QUIERO]
    return honest
