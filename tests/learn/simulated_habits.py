"""Checks the rule for habits on simulated players: `python -m tests.learn.simulated_habits [POSITIONS]`.

Positions come from Hard's games, and the real review judges the calls made in them. Each player is a fresh
draw of those positions, answered in one way.
"""

import sys
from collections import Counter
from functools import cache
from itertools import islice
from random import Random

from games.bots import Level, choose
from games.bots.lineup import Lineup
from games.engine.calls import Call, Kind
from games.engine.lances import Phase
from games.engine.variant import Variant
from games.lab.table_play import turns
from games.study import habits
from games.study.convention import choices_at
from games.study.habits import Lean
from games.study.review import judge

PLAYERS, DECISIONS_A_MATCH, CAREERS = 200, 25, (100, 300, 1000)
#: How often a planted habit takes its chance, and how often a careless player makes any call at all.
PLANTED, CARELESS = 0.6, 0.1
HABITS = {
    (Lean.ACCEPTS, Phase.CHICA): Kind.QUIERO,
    (Lean.REFUSES, Phase.PARES): Kind.NO_QUIERO,
    (Lean.BETS, Phase.GRANDE): Kind.ENVIDO,
    (Lean.ASKS_FOR_MUS, None): Kind.MUS,
}


def main(size):
    rng = Random(1)
    views = [table.view(seat) for table, seat in islice(turns(Variant(8), [Level.HARD], rng), size)]
    hards = [choose(view, Level.HARD, rng) for view in views]

    @cache
    def judged(index, call):
        return judge(views[index], call, Lineup(humans=frozenset({call.seat})))

    @cache
    def any_call(index):
        return rng.choice(choices_at(views[index], may_defer=False)).call

    def sound(index):
        """A call that the review does not fault."""
        decision = judged(index, hards[index])
        return decision.hard.call if decision.cost else hards[index]

    def careless(index):
        return any_call(index) if rng.random() < CARELESS else sound(index)

    def planted(lance, kind):
        def answer(index):
            view = views[index]
            # An envido over a bet is a raise, which would plant a second habit.
            possible = (Kind.PASO if kind is Kind.ENVIDO else kind) in view.legal
            if possible and lance in (None, view.phase) and rng.random() < PLANTED:
                return Call(view.seat, kind, 2 if kind is Kind.ENVIDO else 0)
            return careless(index)

        return answer

    players = {"sound": sound, "careless": careless, "Hard": hards.__getitem__}
    players |= {habit: planted(habit[1], kind) for habit, kind in HABITS.items()}
    for name, answer in players.items():
        for decisions in CAREERS:
            named, told = Counter(), 0
            for _ in range(PLAYERS):
                drawn = (
                    rng.choices(range(size), k=DECISIONS_A_MATCH)
                    for _ in range(decisions // DECISIONS_A_MATCH)
                )
                matches = [habits.count(judged(index, answer(index)) for index in match) for match in drawn]
                found = [(habit.lean, habit.lance) for habit in habits.find(matches)]
                named.update(found)
                told += any(habit != name for habit in found)
            others = {
                f"{lean}:{lance}": times for (lean, lance), times in named.items() if (lean, lance) != name
            }
            print(
                f"{name}, {decisions}: found {named[name]}, another named {told} of {PLAYERS} {others}",
                flush=True,
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
