"""Thousands of matches in progress, played a hand at a time."""

from collections.abc import Callable, Iterator
from enum import IntEnum

import numpy as np
from msgspec import Struct

from games.bots.arrays import Floats, Ints
from games.bots.batch import Batch
from games.bots.simulator import Dealer, deal, play_out
from games.bots.styles import Style

NO_STYLE = Style(*[0] * len(Style._fields))
NO_VETERAN = -1


class Role(IntEnum):
    #: Hard's network, under Hard's restraints.
    SOBER = 0
    #: A second network that learns only to beat the other side, with any legal call at no cost.
    BOLD = 1
    #: A player that does not learn.
    FIXED = 2


class Match(Struct, frozen=True):
    """`roles` and `quiet` are by seat. Every FIXED seat plays `style`, if it plays by one."""

    roles: tuple[Role, ...]
    variant: int
    need: tuple[int, int] = (40, 40)
    games: int = 1
    style: Style = NO_STYLE
    senas_on: bool = True
    quiet: tuple[bool, ...] = (False,) * 4
    #: BOLD seats show their rivals' tallies as their own, so that a tame record is never fully trusted.
    disguised: bool = False
    #: For a FIXED seat whose partner learns, in place of `style`.
    partner_style: Style | None = None
    #: That seat is treated as a person: with manners, and without reading its silence.
    human_partner: bool = False
    #: The number of the earlier bold network that plays the FIXED seats, in place of a style.
    veteran: int = NO_VETERAN


class League:
    """Arrays have a row for each table, and run from the mano of its next hand."""

    def __init__(
        self, size: int, new_match: Callable[[np.random.Generator], Match], rng: np.random.Generator
    ) -> None:
        self._new_match, self._rng = new_match, rng
        self.roles: Ints = np.zeros((size, 4), int)
        self.styles: Floats = np.zeros((size, len(Style._fields)), np.float32)
        self.partner_styles: Floats = self.styles.copy()
        self.human_partner = np.zeros(size, bool)
        self.veteran: Ints = np.zeros(size, int)
        self.variant: Ints = np.zeros(size, int)
        self.senas_on = np.zeros(size, bool)
        self.need: Ints = np.zeros((size, 2), int)
        self._quiet = np.zeros((size, 4), bool)
        self._tallies: Floats = np.zeros((size, 4, 6), np.float32)
        self._disguised = np.zeros(size, bool)
        self._games_left: Ints = np.zeros(size, int)
        self._target: Ints = np.zeros(size, int)
        for table in range(size):
            self._seat(table)

    def deal(self) -> tuple[Batch, Dealer]:
        return deal(
            self.variant.copy(), self.senas_on.copy(), self.need, self._tallies, self._quiet, self._rng
        )

    def advance(self, finished: Batch) -> None:
        """Move the mano on, and start a new game or match wherever one has ended."""
        self.need = np.roll(finished.need, -1, axis=1)
        self.roles, self._quiet = np.roll(self.roles, -1, axis=1), np.roll(self._quiet, -1, axis=1)
        masked = (self.roles == Role.BOLD) & self._disguised[:, None]
        self._tallies = np.where(masked[:, :, None], finished.tallies, np.roll(finished.tallies, -1, axis=1))
        won = self.need.min(1) <= 0
        self.need[won] = self._target[won, None]
        self._games_left -= won
        for table in np.flatnonzero(self._games_left == 0).tolist():
            self._seat(table)

    def one_game_each(self, choose: Callable[[Batch, Ints], Ints]) -> Iterator[tuple[Ints, Batch]]:
        """Plays every table's game to its end. `choose` is given a batch and its rows' tables.

        After each hand, and before the mano moves on, it yields the tables that played and how they ended.
        """
        playing = np.arange(len(self.need))

        def choose_by_row(batch: Batch, rows: Ints) -> Ints:
            return choose(batch, playing[rows])

        while len(playing):
            finished, dealer = self.deal()
            played = play_out(finished.take(playing), dealer.take(playing), choose_by_row)
            yield playing, played
            finished.put(playing, played)
            playing = playing[played.need.min(1) > 0]
            self.advance(finished)

    def _seat(self, table: int) -> None:
        match = self._new_match(self._rng)
        mano = int(self._rng.random() * 4)
        self.roles[table] = match.roles[mano:] + match.roles[:mano]
        self._quiet[table] = match.quiet[mano:] + match.quiet[:mano]
        self.need[table], self._target[table] = match.need, max(match.need)
        self.styles[table], self.variant[table] = match.style, match.variant
        self.partner_styles[table] = match.partner_style or match.style
        self.human_partner[table], self.veteran[table] = match.human_partner, match.veteran
        self.senas_on[table], self._games_left[table] = match.senas_on, match.games
        self._tallies[table], self._disguised[table] = 0, match.disguised
