"""What each round of Hard's training teaches. docs/developing/computer-players.md gives the reasons.

In *sparring*, Hard learns quickly against a rival that is paid to bet, and so errs towards accepting.
In *hardening*, it moves so slowly that a sharp rival has time to find its leaks.
"""

import numpy as np

from games.bots.moves import BETS, Move
from games.lab.training.learner import Lesson

_SPARRING_SHARE = 0.2
#: In hardening, each bold network starts again from Hard this often, and so finds a different leak.
_RESTART_ROUNDS = 300

#: By share of the training done. Rates and pulls run geometrically from one point to the next.
_STAGES = (0, 0.14, _SPARRING_SHARE, _SPARRING_SHARE + 0.01, 0.6, 1)
_RATE = (1e-3, 7e-4, 4e-4, 6e-4, 5e-4, 4e-4)
_SOBER_PACE = (1, 1, 0.7, 0.25, 0.13, 0.05)
#: These are in chance of the game.
_PULL = (0.003, 0.001, 0.0005, 0.0005, 0.0004, 0.0003)
_BOLD_PULL = (0.004, 0.004, 0.004, 0.0007, 0.0007, 0.0007)
_BOUNTY = (0.005, 0.007, 0.005, 0.001, 0.001, 0.001)
_MAGNET_PULL, _CUSTOM_PULL = 0.002, 0.012

_BOUNTY_BY_SIZE = (1, 1.4, 1.8, 1.8, 2.5)
#: By workshop. Cutting nearly every hand opens leaks of its own, so one rival is paid to.
_CUT_BOUNTY = (0.0005, 0.002)
WORKSHOPS = len(_CUT_BOUNTY)


def lesson_for(number: int, rounds: int, workshop: int) -> Lesson:
    def now(points: tuple[float, ...]) -> float:
        return float(np.exp(np.interp(number / rounds, _STAGES, np.log(points))))

    bounties = np.zeros(len(Move), np.float32)
    bounties[BETS] = now(_BOUNTY) * np.array(_BOUNTY_BY_SIZE)
    bounties[Move.NO_HAY_MUS] = _CUT_BOUNTY[workshop]
    return Lesson(
        now(_RATE),
        now(_PULL),
        sober_pace=now(_SOBER_PACE),
        bold_pull=now(_BOLD_PULL),
        bounties=bounties,
        custom_pull=_CUSTOM_PULL,
        magnet_pull=_MAGNET_PULL,
    )


def restarts(number: int, rounds: int, workshop: int) -> bool:
    """Workshops take turns, so that one always has a practised rival."""
    hardened = number - int(rounds * _SPARRING_SHARE)
    its_turn = (hardened + workshop * _RESTART_ROUNDS // WORKSHOPS) % _RESTART_ROUNDS == 0
    return hardened == 0 or (hardened > 0 and its_turn and rounds - number > _RESTART_ROUNDS // 2)
