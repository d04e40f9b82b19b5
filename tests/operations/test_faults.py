"""The promise: a call that any player saw accepted is never lost, and none is applied twice.

`make faults` runs a longer form. The seed fixes the faults and the players' mishaps, but not the races.
"""

import asyncio
import json
import os
import re
from collections import Counter, defaultdict
from random import Random

import pytest

from games.engine import events as ev
from games.engine.record import replay, replay_steps
from games.table.cast import Cast
from games.table.narration import sentence
from tests.operations.guests import book
from tests.operations.unreliable import Table

pytestmark = pytest.mark.services

TABLES = int(os.environ.get("FAULT_TABLES", 6))
ROUNDS = int(os.environ.get("FAULT_ROUNDS", 1))
SEED = os.environ.get("FAULT_SEED", "1")
PATIENCE = 200 + 10 * TABLES * ROUNDS


async def test_no_call_is_lost_or_applied_twice_whatever_fails(launch, shared, postgres, redis):
    servers = [launch(SEED=f"{SEED} {number}", **shared) for number in range(2)]
    ports, rng = [server.port for server in servers], Random(SEED)
    # At every other table, two people on different processes play two computers.
    tables = [
        Table(book(ports, people=4 - 2 * (number % 2), length="game"), ports, f"{SEED} {number}")
        for number in range(TABLES)
    ]
    players = [player for table in tables for player in table.players]

    async def until_every_table_has_moved():
        before = [table.progress for table in tables]
        while any(table.progress < seen + 3 for table, seen in zip(tables, before, strict=True)):  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    enough = asyncio.Event()
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
        for table in tables:
            group.create_task(table.play(enough))
        for number in range(ROUNDS):
            server = servers[number % 2]
            faults = [
                (server.kill, server.start),
                (redis.crash, redis.start),
                (postgres.crash, postgres.start),
            ]
            for stop, start in rng.sample(faults, 3):
                await until_every_table_has_moved()
                await asyncio.to_thread(stop)
                await asyncio.sleep(rng.uniform(0.5, 1.5))
                await asyncio.to_thread(start)
        await until_every_table_has_moved()
        enough.set()

    rows = stored_rows(servers[0])
    hands = {(hand["match"], hand["number"]): hand for hand in rows["games.hand"]}
    mishaps = sum((player.mishaps for player in players), Counter())
    calls = sum(len(hand["authors"]) for hand in hands.values())
    print(f"{len(rows['games.match'])} matches, {len(hands)} hands, {calls} calls, {dict(mishaps)}")
    assert set(mishaps) == {"dropped", "doubled", "echoed", "reconnected"}
    assert all(match["ended_at"] and match["winner"] is not None for match in rows["games.match"])
    for hand in hands.values():
        played = replay(hand["record"])
        assert (hand["result"]["score"], hand["result"]["winner"]) == (list(played.score), played.winner)
    for player in players:
        check_that_all_it_saw_is_stored(player, hands)
        check_that_all_its_stored_calls_were_asked_for(player, hands)
    check_statistics(rows, servers[1])
    for server in servers:
        check_that_only_outages_were_logged(server.log.read_text())


def stored_rows(server):
    rows = defaultdict(list)
    for row in json.loads(server.run("dumpdata", "games", "stats").stdout):
        # A career's key is its player; the others' keys are arbitrary.
        rows[row["model"]].append(
            row["fields"] | ({"player": row["pk"]} if row["model"] == "stats.career" else {})
        )
    return rows


def without_names(line):
    speaker, _, words = line.partition(": ")
    return re.findall(r"(\d)(?:,|$)", words) if speaker == "Cards drawn" else (speaker == "You", words)


def check_that_all_it_saw_is_stored(player, hands):
    assert player.stories
    for match, number, seen in player.stories:
        events = replay(hands[match, number]["record"]).events
        told = [
            sentence(event, (), 8, Cast(player.seat))
            for event in events
            if isinstance(event, ev.Called | ev.Drew)
        ]
        stored = [without_names(line) for line in told if line]
        assert list(map(without_names, seen)) == stored[: len(seen)]


def check_that_all_its_stored_calls_were_asked_for(player, hands):
    """A message applied twice would answer a question that it did not quote, or one question twice."""
    matches = {match for match, _, _ in player.stories}
    for (match, number), hand in hands.items():
        steps = zip(replay_steps(hand["record"]), hand["record"]["calls"], hand["authors"], strict=False)
        answers = [
            (f"{match}.{number}.{before.question}", frozenset(call.split()[1:]))
            for before, call, author in steps
            if match in matches and author["source"] == "player" and call.startswith(str(player.seat))
        ]
        assert len(dict(answers)) == len(answers)
        assert [(prompt, words) for prompt, words in answers if words not in player.asked[prompt]] == []


def check_statistics(rows, server):
    people = Counter(seat["match"] for seat in rows["games.seat"] if seat["player"])
    assert Counter(result["match"] for result in rows["stats.matchresult"]) == people
    assert len(rows["stats.handresult"]) == sum(people[hand["match"]] for hand in rows["games.hand"])

    assert server.run("rebuild_stats").returncode == 0
    rebuilt = stored_rows(server)
    for model in (name for name in rows if name.startswith("stats.")):
        before, after = (
            sorted(json.dumps(row, sort_keys=True) for row in one[model]) for one in (rows, rebuilt)
        )
        assert before == after


def check_that_only_outages_were_logged(log):
    raised = set(re.findall(r"^([A-Z]\w+)(?::.*)?\n(?=\d{4}-|\Z)", log, re.MULTILINE))
    assert raised <= {"OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"}, log
    assert not re.search(r"\b\d{1,2}[oceb]\b", log), log
