"""No clock runs on time that the server lost, and none stops because the machine's was set back."""

import asyncio
from datetime import timedelta
from math import inf

import pytest
from django.db import OperationalError
from django.utils import timezone
from msgspec.structs import replace

from games import pacer, services, store
from games.engine.match import Rules
from games.pacer import Step, Task
from games.state import seating
from games.state.table import Setup, Source
from rooms.models import Connection
from rooms.realtime import channel_layer, database_queue, lost_time
from rooms.services import lobby, matches, presence
from rooms.sockets import lease_renewal, live, timer
from tests.rooms.database import eventually
from tests.rooms.presence import arrive
from tests.tables import NOON, PEOPLE, after, redeal, unstored_table

CLOCKED = Setup(Rules(senas=False), turn_clock=15)
TEN_MINUTES = timedelta(minutes=10)


def later(seconds):
    return NOON + timedelta(seconds=seconds)


@pytest.fixture(autouse=True)
def _none_lost_yet(monkeypatch):
    """The latest loss is put infinitely long ago, before each test and after it."""

    def forget():
        with monkeypatch.context() as patch:
            patch.setattr(lost_time.lost_time, "clock", lambda: -inf)
            lost_time.lost_time.note(0)

    forget()
    yield
    forget()


@pytest.fixture
def clocked_room(full_room, host):
    lobby.configure(full_room.pk, host.pk, {"turn_clock": "15"})
    matches.start(full_room.pk, host.pk)
    full_room.refresh_from_db()
    redeal(full_room.match_id)
    return full_room


def move_times(match_id, by):
    def move(table, _):
        names = ("opens_at", "senas_at", "spoke_at", "woke_at")
        return replace(table, **{name: getattr(table, name) + by for name in names})

    return services.change_stored(match_id, move)


@pytest.mark.parametrize(
    ("table", "task", "waits_again"),
    [
        (unstored_table(setup=CLOCKED), Task.CALL, True),
        (unstored_table(setup=CLOCKED), Task.STAND_IN, True),
        (after(unstored_table(), "0 no_hay_mus", "0 ordago", "1 quiero"), Task.GO_ON, True),
        (replace(unstored_table(), ready=frozenset(range(4))), Task.GO_ON, False),
        (seating.stand_in(unstored_table(setup=CLOCKED), 0), Task.CALL, False),
        (unstored_table((None, *PEOPLE[1:])), Task.CALL, False),
    ],
    ids=["clock", "stand-in", "next deal", "all ready", "stand-in's call", "computer's call"],
)
def test_only_a_wait_for_a_person_starts_again_after_lost_time(table, task, waits_again):
    step = Step(later(15), task, 0)
    assert pacer.allowing_for(table, step, later(9)) == (
        Step(later(9), Task.WAIT_AGAIN) if waits_again else step
    )
    assert [pacer.allowing_for(table, step, lost) for lost in (None, later(-1))] == [step, step]


@pytest.mark.parametrize(("lost", "authors"), [(False, [Source.CLOCK]), (True, [])])
async def test_a_turn_clock_that_ran_out_in_a_stall_starts_again(connect, clocked_room, host, lost, authors):
    page = await connect(clocked_room, host)
    if lost:
        lost_time.lost_time.note()
    overdue = await database_queue.run(move_times, clocked_room.match_id, timedelta(seconds=-20))
    await page.send(type="refresh")
    await eventually(lambda: not store.is_current(overdue))

    table = await database_queue.run(store.load, clocked_room.match_id)
    assert [author.source for author in table.authors] == authors
    assert pacer.deadline(table) > pacer.deadline(overdue) + timedelta(seconds=19)


@pytest.mark.parametrize("restarted", [False, True])
async def test_each_page_that_returns_after_a_kill_starts_the_clock_again(
    connect, clocked_room, host, rival, restarted
):
    # The dead process's leases still run.
    await database_queue.run(presence.arrive_together, clocked_room.pk, [host.pk, rival.pk])
    before = await database_queue.run(move_times, clocked_room.match_id, timedelta(seconds=-3))
    if restarted:
        lost_time.lost_time.note()
    await connect(clocked_room, rival)
    table = await database_queue.run(store.load, clocked_room.match_id)
    assert (pacer.deadline(table) > pacer.deadline(before)) == restarted


async def test_time_is_lost_at_the_start_in_a_stall_and_while_the_database_is_slow_or_away():
    now = [1000.0]
    watch = lost_time.LostTime(clock=lambda: now[0], wall_clock=lambda: now[0])

    def run_well():
        for _ in range(20):
            now[0] += lost_time.TICK_SECONDS
            watch.tick()
        assert not watch.pages_are_returning()

    async def take(seconds, error=None):
        now[0] += seconds / 2
        watch.tick()
        now[0] += seconds / 2
        watch.tick()
        if error:
            raise error

    assert watch.until() is None
    await watch.watched(lambda *_: asyncio.sleep(0))(None, None, None)
    assert watch.pages_are_returning()
    run_well()
    now[0] += 3
    assert watch.pages_are_returning()
    run_well()
    await watch.during(take(1))
    with pytest.raises(ValueError, match="refused"):
        await watch.during(take(0, ValueError("refused")))
    assert not watch.pages_are_returning()
    await watch.during(take(2))
    assert watch.pages_are_returning()
    run_well()
    with pytest.raises(OperationalError):
        await watch.during(take(0, OperationalError()))
    assert watch.pages_are_returning()


def test_a_rematch_waits_for_those_whom_the_server_kept_away(finished, players):
    for player in players[1:]:
        finished.disconnect(player)
    matches.ask_for_rematch(finished.room.pk, players[0].pk)
    finished.clock.now += timedelta(seconds=30)
    assert timer.next_action_at(finished.now, timezone.now()) < timezone.now()
    lost_time.lost_time.note()
    assert timer.next_action_at(finished.now, timezone.now()) > timezone.now()


def test_computers_play_on_when_the_clock_is_set_back(gathered, players, host):
    for player in players[1:]:
        lobby.sit(gathered.room.pk, player.pk, None)
    matches.start(gathered.room.pk, host.pk)
    table = redeal(gathered.now.table.match_id)
    table = services.watch(table, host.pk, 1)
    services.call(table, host.pk, table.prompt, "mus")

    gathered.clock.now -= TEN_MINUTES
    gathered.wait(1)
    table = gathered.now.table
    assert len(table.hand.calls) > 1
    assert services.watch(table, host.pk, 3).watches[0].target == 3


def test_a_question_that_opens_after_a_long_count_is_no_sign_of_it(settings):
    settings.MUS_PACE = 1
    attendance = {person.id: later(9999) for person in PEOPLE}
    steps = [
        pacer.next_step(replace(unstored_table(), opens_at=later(at)), attendance, NOON) for at in (40, 600)
    ]
    assert steps == [None, Step(NOON, Task.SET_BACK)]


async def test_someone_who_left_before_the_clock_was_set_back_is_not_waited_for_until_it_catches_up(
    connect, clocked_room, host, rival, monkeypatch
):
    monkeypatch.setattr(live, "HEARTBEAT_SECONDS", 0.02)
    monkeypatch.setattr(lease_renewal, "GATHER_SECONDS", 0.02)
    gone = await database_queue.run(arrive, clocked_room.pk, rival.pk)
    await database_queue.run(
        Connection.objects.filter(pk=gone).update, expires_at=timezone.now() + TEN_MINUTES
    )
    page = await connect(clocked_room, host)
    room = channel_layer.held_here[clocked_room.pk]
    await page.until(lambda: room.snapshot.attendance[rival.pk] <= timezone.now() + presence.LEASE)
