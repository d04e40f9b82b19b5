"""What else the server may be doing while the tables play. Each case is timed beside the quiet run."""

from mus_site.loadtest.cases import accounts, crowd, draws, faults, visits
from mus_site.loadtest.cases.case import Case, Scene
from mus_site.loadtest.cases.early_round import EarlyRound
from mus_site.loadtest.cases.round import Round


def cases_for(scene: Scene) -> dict[str, Case]:
    """Those that the plan asks for, by their option's name, in the order in which they run."""
    plan, history = scene.plan, accounts.History(scene)
    cases = {
        "hints": visits.Hints(scene, plan.hints),
        "replays": visits.Replays(scene, plan.replays),
        "odds": visits.Odds(scene, plan.odds),
        "drills": visits.Drills(scene, plan.drills),
        "exports": visits.Exports(scene, plan.exports),
        "rematches": visits.Rematches(scene),
        "repeats": faults.Repeats(scene),
        "frozen_redis": faults.FrozenRedis(scene),
        "rebuild": accounts.Rebuild(scene, history),
        "merge": accounts.Merge(scene, history),
        "delete": accounts.Delete(scene, history),
        **{f"draw_{name}": draws.Draw(scene, fields) for name, fields in draws.PLANS.items()},
        "draw_next_round": draws.NextRound(scene),
        "early": EarlyRound(scene),
        "round": Round(scene),
        "crowd": crowd.Crowd(scene),
        "restart": faults.Restart(scene, politely=True),
        "crash": faults.Restart(scene, politely=False),
    }
    return {
        name: case
        for name, case in cases.items()
        if getattr(plan, "draw" if name.startswith("draw_") else name)
    }
