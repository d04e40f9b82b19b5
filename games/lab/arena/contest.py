"""Many games between two players: in step with each other, so that questions come in batches."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from msgspec import Struct

from games.bots.odds import load_tables
from games.bots.strategy import Decision
from games.engine.calls import Call, IllegalCallError
from games.engine.match import Rules
from games.lab.arena.game import Game
from games.lab.arena.player import ArenaError, Player
from games.lab.arena.report import Report, report_on

_GAMES_IN_STEP = 100
#: In one pair of games out of this many, A is asked each question alone, as at a table, and timed.
_TIMED_EVERY = 25


class Contest(Struct, frozen=True):
    a: Player
    b: Player
    rules: Rules
    games: int
    seed: int


class _Played(Struct, frozen=True):
    games: list[Game]
    seconds: list[float]


def run(contest: Contest, jobs: int | None = None, progress: Callable[[int], None] | None = None) -> Report:
    """The result does not depend on `jobs`. `progress` is told how many more games have ended."""
    total = _Played([], [])
    for played in _play_all(contest, jobs or os.cpu_count() or 1):
        total.games.extend(played.games)
        total.seconds.extend(played.seconds)
        if progress:
            progress(len(played.games))
    return report_on(total.games, total.seconds)


def _play_all(contest: Contest, jobs: int) -> Iterator[_Played]:
    parallel = contest.a.parallel and contest.b.parallel
    step = _GAMES_IN_STEP if parallel else 1
    groups = [range(start, min(start + step, contest.games)) for start in range(0, contest.games, step)]
    workers = min(jobs, len(groups)) if parallel else 1
    if workers == 1:
        yield from map(partial(_play, contest), groups)
        return
    # Not by forking, which is unsafe while the progress bar's thread runs.
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        yield from pool.map(partial(_play, contest), groups)
    finally:
        pool.shutdown(cancel_futures=True)


def _play(contest: Contest, numbers: range) -> _Played:
    load_tables(contest.rules.variant)
    habits = contest.a.habit, contest.b.habit
    played = _Played([Game(contest.rules, contest.seed, number, habits=habits) for number in numbers], [])
    games = dict(zip(numbers, played.games, strict=True))
    scripts = {number: game.play() for number, game in games.items()}
    waiting = {number: next(script) for number, script in scripts.items()}
    while waiting:
        for_a = {
            number: question for number, question in waiting.items() if games[number].is_a(question.seat)
        }
        for_b = {number: question for number, question in waiting.items() if number not in for_a}
        timed = [number for number in for_a if not contest.a.parallel or number // 2 % _TIMED_EVERY == 0]
        calls = {number: _timed_call(contest.a, for_a.pop(number), played.seconds) for number in timed}
        calls |= zip(for_a, contest.a.calls(list(for_a.values())), strict=True)
        calls |= zip(for_b, contest.b.calls(list(for_b.values())), strict=True)
        for number, call in calls.items():
            try:
                waiting[number] = scripts[number].send(call)
            except StopIteration:
                del waiting[number]
            except IllegalCallError as error:
                player, view = contest.a if games[number].is_a(call.seat) else contest.b, waiting[number].view
                raise ArenaError(
                    f"{player.name}, in seat {call.seat} at {view.phase}, made the illegal reply"
                    f" {call.words!r}: {error}. The legal calls were: {', '.join(view.legal)}."
                ) from None
    return played


def _timed_call(player: Player, question: Decision, seconds: list[float]) -> Call:
    started = player.clock()
    [call] = player.calls([question])
    seconds.append(player.clock() - started)
    return call
