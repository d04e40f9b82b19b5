"""Counts the habits by which a club player knows another, in a player's games to 40 against itself."""

from collections import Counter

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.hands import CHICA, GRANDE, JUEGO, all_hands
from games.bots.moves import Move
from games.bots.situation import Situation, situation_of
from games.bots.strategy import Strategy
from games.lab.training.league import League, Match, Role

_AS, _REY = 0, -1
#: Piedras still needed in a game to 40, by a pair on 30, on 35 and on 25.
_ON_30, _ON_35, _ON_25 = 10, 5, 15


class Rate(Struct, frozen=True):
    times: int
    occasions: int

    @property
    def share(self) -> float:
        return self.times / max(self.occasions, 1)


class ClubRates(Struct, frozen=True):
    #: Openings with three or more of the lance's best card, as mano or second, with both pairs under 30.
    grande: Rate
    chica: Rate
    #: Openings of Juego, by position from the mano.
    with_31: list[Rate]
    with_33_to_40: list[Rate]
    #: Hands with at least one draw.
    draws: Rate
    #: With the rivals on 35 or more and its pair on 25 or less: the órdagos among its openings of 10 or more.
    desperate_ordagos: Rate


def club_rates(player: Strategy, variant: int, games: int, rng: np.random.Generator) -> ClubRates:
    league = League(games, lambda _: Match((Role.SOBER,) * 4, variant), rng)
    times, occasions = Counter[str](), Counter[str]()
    points = np.array([held.points for held in all_hands().strengths])

    def count(name: str, could: Flags, did: Flags) -> None:
        occasions[name] += int(could.sum())
        times[name] += int((could & did).sum())

    def count_openings(seen: Situation, moves: Ints) -> None:
        opening, bets = (seen.stage != MUS_STAGE) & (seen.deje == 0), moves > Move.QUIERO
        early = opening & (seen.position < 2) & (seen.need.min(1) > _ON_30)
        held, total = all_hands().counts[seen.hand], points[seen.hand]
        count("grande", early & (seen.stage == GRANDE) & (held[:, _REY] >= 3), bets)
        count("chica", early & (seen.stage == CHICA) & (held[:, _AS] >= 3), bets)
        for position in range(4):
            juego = opening & (seen.stage == JUEGO) & (seen.position == position)
            count(f"31 {position}", juego & (total == 31), bets)
            count(f"33 {position}", juego & (total >= 33), bets)
        desperate = opening & (seen.need[:, 1] <= _ON_35) & (seen.need[:, 0] >= _ON_25)
        count("desperate", desperate & (moves >= Move.ENVIDO_10), moves == Move.ORDAGO)

    def choose(batch: Batch, rows: Ints) -> Ints:
        seen = situation_of(batch)
        moves = player.moves(seen, rng)
        count_openings(seen, moves)
        return moves

    def rate(name: str) -> Rate:
        return Rate(times[name], occasions[name])

    for _, played in league.one_game_each(choose):
        count("draws", np.ones(len(played), bool), played.mus_rounds > 0)
    with_31, with_33 = ([rate(f"{total} {position}") for position in range(4)] for total in (31, 33))
    return ClubRates(rate("grande"), rate("chica"), with_31, with_33, rate("draws"), rate("desperate"))
