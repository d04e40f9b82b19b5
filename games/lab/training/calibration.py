"""Checks Hard's estimates against what then happens, in its games against itself."""

import numpy as np
from msgspec import Struct

from games.bots.arrays import Flags, Floats, Ints
from games.bots.batch import MUS_STAGE, Batch
from games.bots.hard import trained
from games.bots.levels import STRATEGIES, Level
from games.bots.simulator import showdown
from games.bots.situation import situation_of
from games.bots.variants import DECK_OF
from games.lab.training.league import League, Match, Role


class Tenth(Struct, frozen=True):
    """The estimates that fell in one tenth of the range."""

    count: int
    predicted: float
    observed: float


class Calibration(Struct, frozen=True):
    #: The lance being played, at each decision.
    lances: list[Tenth]
    #: The game, before each hand.
    games: list[Tenth]


def calibrate(variant: int, games: int, rng: np.random.Generator) -> Calibration:
    league = League(games, lambda _: Match((Role.SOBER,) * 4, variant), rng)
    lance_chances: list[Floats] = []
    lances_won: list[Flags] = []

    def choose(batch: Batch, rows: Ints) -> Ints:
        seen, betting = situation_of(batch), np.flatnonzero(batch.stage != MUS_STAGE)
        now = betting, batch.stage[betting]
        lance_chances.append(trained().policy.lance_chances(seen)[now])
        lances_won.append(showdown(batch.hands).won_by(batch.actor % 2)[now])
        return STRATEGIES[Level.HARD].moves(seen, rng)

    first_manos_won = np.zeros(games, bool)
    forecasts: list[tuple[Ints, Floats]] = []
    for playing, played in league.one_game_each(choose):
        first_manos = len(forecasts) % 2
        chance = trained().game_chances[DECK_OF[variant], *league.need[playing].T]
        forecasts.append((playing, 1 - chance if first_manos else chance))
        first_manos_won[playing] = played.need[:, first_manos] <= 0
    tables, game_chances = map(np.concatenate, zip(*forecasts, strict=True))
    return Calibration(
        tenths(np.concatenate(lance_chances), np.concatenate(lances_won)),
        tenths(game_chances, first_manos_won[tables]),
    )


def tenths(chances: Floats, happened: Flags) -> list[Tenth]:
    places = np.minimum(chances * 10, 9).astype(int)
    groups = [places == place for place in np.unique(places)]
    return [
        Tenth(int(rows.sum()), float(chances[rows].mean()), float(happened[rows].mean())) for rows in groups
    ]
