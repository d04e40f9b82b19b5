"""Hard's training, from random weights. docs/developing/computer-players.md gives the method."""

import pickle
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

import numpy as np

from games.bots.arrays import Floats
from games.bots.hard import Policy, Trained
from games.bots.network import Network
from games.engine.match import REYES, TARGETS
from games.lab.training.lance_fit import fit_lances
from games.lab.training.league import NO_STYLE, League, Role
from games.lab.training.seatings import match_alone
from games.lab.training.syllabus import WORKSHOPS
from games.lab.training.values import Company, chance_between_hands
from games.lab.training.workshop import Workshop

ROUNDS = 3000
TABLES = 4096
_ROUNDS_A_CHECKPOINT = 25


class Training:
    """A run in progress. Saved and taken up again, it reaches the same weights as if it had not stopped."""

    def __init__(self, seed: int, rounds: int, tables: int = TABLES) -> None:
        self.seed, self.rounds, self.done, self._tables = seed, rounds, 0, tables
        self._workshops = [Workshop(seed, number, tables) for number in range(WORKSHOPS)]

    @classmethod
    def load(cls, checkpoint: Path) -> "Training":
        """It is a pickle, and so only for one's own files."""
        # Another file can make it raise almost anything.
        with suppress(Exception):
            if isinstance(training := pickle.loads(checkpoint.read_bytes()), cls):
                return training
        raise ValueError(f"{checkpoint} is not a checkpoint of Hard's training.")

    def run(
        self, progress: Callable[[int], None], checkpoint: Path | None = None, *, processes: bool = False
    ) -> Trained:
        """Each round plays one hand at every table of each workshop. Hard is then the mean of theirs.

        `processes` gives the same result sooner, but the calling script then needs a `__main__` guard.
        """
        pool = ProcessPoolExecutor(WORKSHOPS - 1, get_context("spawn")) if processes else ThreadPoolExecutor()
        with pool:
            while self.done < self.rounds:
                here, *others = self._workshops
                jobs = [pool.submit(workshop.practise, self.done, self.rounds) for workshop in others]
                self._workshops = [here.practise(self.done, self.rounds), *(job.result() for job in jobs)]
                here.sober.become_mean_of(*(workshop.sober for workshop in self._workshops))
                for workshop in self._workshops[1:]:
                    workshop.sober.become_mean_of(here.sober)
                self.done += 1
                if checkpoint and self.done % _ROUNDS_A_CHECKPOINT == 0:
                    self._save(checkpoint)
                progress(1)
        return self.player()

    def player(self) -> Trained:
        """Hard as it stands."""
        rng, workshop = np.random.default_rng(self.seed), self._workshops[0]
        policy = Policy(workshop.magnet.copy())
        fit_lances(policy, League(self._tables, match_alone, rng), rng)
        return Trained(policy, _game_chances(workshop.networks.judge))

    def _save(self, checkpoint: Path) -> None:
        partial = checkpoint.with_name(f"{checkpoint.name}.partial")
        partial.write_bytes(pickle.dumps(self))
        partial.replace(checkpoint)


def _game_chances(judge: Network) -> Floats:
    """The judge's verdict on every score, with Hard in all four seats."""
    shape = (len(REYES), max(TARGETS) + 1, max(TARGETS) + 1)
    variant, *need = np.indices(shape).reshape(3, -1)
    size = len(variant)
    company = Company(
        np.full((size, 4), Role.SOBER), np.tile(NO_STYLE, (size, 1)), variant, np.ones(size, int)
    )
    return chance_between_hands(judge, np.array(need).T, company).reshape(shape)
