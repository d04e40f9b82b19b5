"""`python -m tests.tournaments.formats.speed`: the processor's time for 128 pairs, in milliseconds."""

from random import Random
from statistics import median
from time import process_time

from msgspec.structs import replace

from rooms.tournaments.formats.contest import draw, enter_late, is_over, record, withdraw
from rooms.tournaments.formats.estimate import end
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.records import Format, Plan, Result, Seating
from rooms.tournaments.formats.seating import note_results, reseat
from rooms.tournaments.formats.standings import tables

PLANS = {
    "double league": Plan(legs=2),
    "groups": Plan(format=Format.GROUPS),
    "knockout": Plan(format=Format.KNOCKOUT),
    "three lives": Plan(format=Format.LIVES, lives=3),
}
SCORES = (Result(3, 0), Result(3, 2), Result(1, 3), Result(2, 3))


def measure(plan):
    chance, times = Random(1), {}

    def timed(action, *arguments):
        start = process_time()
        answer = action(*arguments)
        times.setdefault(action.__name__, []).append(1000 * (process_time() - start))
        return answer

    short = draw(plan, range(126), 0)
    for secret in range(5):
        contest = timed(draw, plan, range(128), secret)
        timed(withdraw, contest, secret)
        timed(enter_late, short, 200)
    for hall in (Hall(tables=4), Hall(), Hall(by_rounds=True)):
        evening, seating = contest, reseat(contest, Seating(), hall, 1)[0]
        for now in range(2, 12):
            first = seating.seats[0].fixture
            evening = record(evening, first, SCORES[0])
            seating = note_results(seating, (one for one in evening.fixtures if one.id == first), now)
            seating = timed(reseat, evening, seating, hall, now)[0]
            timed(end, evening, seating, hall, now, 1800, 1800)
    if plan.format is Format.LEAGUE:
        played = (replace(fixture, result=chance.choice(SCORES)) for fixture in contest.fixtures[:-20])
        contest = replace(contest, fixtures=(*played, *contest.fixtures[-20:]))
    while not is_over(contest):
        fixture = next(fixture for fixture in contest.fixtures if fixture.is_open)
        contest = timed(record, contest, fixture.id, chance.choice(SCORES))
        timed(tables, contest)
    return times


if __name__ == "__main__":
    for name, plan in PLANS.items():
        figures = (f"{action} {median(ms):.1f} (worst {max(ms):.1f})" for action, ms in measure(plan).items())
        print(f"{name}: {', '.join(figures)}")
