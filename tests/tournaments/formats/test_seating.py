"""Whole evenings in every format, at any number of tables, with anything happening on the way."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rooms.tournaments.formats import contest as rules
from rooms.tournaments.formats.awaited import awaited
from rooms.tournaments.formats.errors import FormatError, Problem
from rooms.tournaments.formats.estimate import end
from rooms.tournaments.formats.hall import Hall
from rooms.tournaments.formats.moving import move
from rooms.tournaments.formats.records import ONLINE, Format, Seating, Stage
from rooms.tournaments.formats.seating import note_results, pairs_of, reseat
from tests.tournaments.formats import test_any_contest as any_contest
from tests.tournaments.formats.playing import drawn, open_fixtures, win

HOUR, DAY = 3600, 24 * 3600
START = 1000 * DAY
CHANGES_OF_CONTEST = (
    any_contest.a_result,
    any_contest.a_correction,
    any_contest.a_correction,
    any_contest.a_withdrawal,
    any_contest.a_return,
    any_contest.a_late_entry,
)


class Evening:
    def __init__(self, contest, **hall):
        self.contest, self.hall, self.seating, self.now = contest, Hall(**hall), Seating(), START
        self.become()

    def become(self, contest=None, *, after=0, **hall):
        changes = rules.changes(self.contest, contest or self.contest)
        decided = [new for old, new in changes.altered if old.result != new.result]
        self.contest, self.hall, self.now = (
            contest or self.contest,
            replace(self.hall, **hall),
            self.now + after,
        )
        noted = note_results(self.seating, decided, self.now)
        self.seating, self.later = reseat(self.contest, noted, self.hall, self.now)
        self.open = {one.id: one for one in open_fixtures(self.contest)}

    @property
    def tables(self):
        return {seat.table: self.open[seat.fixture] for seat in self.seating.seats}

    def finish(self, table, after=HOUR // 2):
        fixture = self.tables[table]
        self.become(win(self.contest, fixture, fixture.a), after=after)
        return fixture

    def move(self, fixture, table):
        made = move(self.contest, self.seating, self.hall, self.now, fixture, table)
        self.seating = made.seating
        self.become(own_tables=self.hall.own_tables | made.own_tables)
        return [(one.fixture, one.table) for one in made.displaced]


def check(evening):
    hall, seating, fixtures = evening.hall, evening.seating, evening.open
    playing = [pair for seat in seating.seats for pair in pairs_of(fixtures[seat.fixture])]
    tables, busy = [seat.table for seat in seating.seats if seat.table != ONLINE], set(playing)
    assert len(playing) == len(busy), "a pair is in two matches"
    assert len(tables) == len(set(tables)), "a table has two matches"
    assert all(1 <= table <= hall.tables for table in tables)
    assert bool(seating.seats) == bool(fixtures), "it has stalled"
    could_start = [one for one in fixtures.values() if busy.isdisjoint(pairs_of(one))]
    if hall.by_rounds:
        now = seating.round
        assert not fixtures or now in {one.round for one in fixtures.values()}
        assert {fixtures[seat.fixture].round for seat in seating.seats if seat.table != ONLINE} <= {now}
        assert all(hall.fixed_table(one) in tables for one in could_start if one.round == now), (
            "a table is idle"
        )
    else:
        assert len(tables) == hall.tables or not could_start, "a table is idle"
    told = {pair for key in seating.queue for pair in pairs_of(fixtures[key])}
    assert {pair for one in fixtures.values() for pair in pairs_of(one)} <= busy | told
    assert reseat(evening.contest, seating, hall, evening.now)[0] == seating


def check_the_order(before, evening):
    """Nobody who could have played was passed over for two pairs that had both waited less."""
    since = evening.seating.free_since
    earlier = {seat.fixture for seat in before.seats}
    seated = [evening.open[seat.fixture] for seat in evening.seating.seats]
    busy = {pair for one in seated for pair in pairs_of(one)}

    def longest(fixture):
        return min(since.get(pair, 0) for pair in pairs_of(fixture))

    called = [longest(one) for one in seated if one.id not in earlier]
    left = [longest(one) for one in evening.open.values() if busy.isdisjoint(pairs_of(one))]
    assert not (called and left) or max(called) <= min(left)


def an_upset(chance, evening):
    fixture, hall = chance.choice(list(evening.open.values()) or [None]), evening.hall
    dealt = hall.dealt & evening.open.keys()
    online = {pair for key in dealt for pair in pairs_of(evening.open[key])}
    is_free = fixture and online.isdisjoint(pairs_of(fixture))
    match chance.randrange(10):
        case 0:
            evening.become(tables=chance.randint(1, 64))
        case 1:
            evening.become(by_rounds=not hall.by_rounds)
        case 2 if is_free:
            evening.become(dealt=dealt | {fixture.id})
        case 3 | 4 if is_free:
            table = chance.randint(1, min(hall.tables, len(evening.seating.seats) + 1))
            evening.move(fixture, table)
            assert evening.hall.by_rounds or evening.tables[table] == fixture
        case _:
            change = chance.choice(CHANGES_OF_CONTEST if evening.open else CHANGES_OF_CONTEST[1:])
            evening.become(change(chance, evening.contest))


def a_match_ends(chance, evening):
    before, fixture = evening.seating, evening.open[chance.choice(evening.seating.seats).fixture]
    result = any_contest.any_result(chance, evening.contest, fixture)
    evening.become(rules.record(evening.contest, fixture.id, result), after=chance.randrange(600))
    if not evening.hall.by_rounds:
        check_the_order(before, evening)
        assert {seat for seat in before.seats if seat.fixture in evening.open} <= set(evening.seating.seats)


def check_an_evening(format, pairs, tables, seed=0):
    chance = Random(f"{any_contest.SEED}/{format}/{pairs}/{tables}/{seed}")
    contest = any_contest.any_draw(chance, format, pairs)
    evening = Evening(contest, tables=tables, by_rounds=chance.random() < 0.3)
    is_long = len(contest.fixtures) > 150 and contest.fixtures[0].stage is Stage.TABLE
    upsets, step = chance.randint(2, 12), 0
    while upsets or evening.open:
        check(evening)
        step += 1
        assert step < 2000, "it does not end"
        if is_long and step == 30:
            evening.become(any_contest.most_of_the_tables_played(chance, evening.contest))
            continue
        is_upset = upsets and (not evening.open or chance.random() < min(0.4, 6 / pairs + is_long / 3))
        upsets -= bool(is_upset)
        try:
            (an_upset if is_upset else a_match_ends)(chance, evening)
        except FormatError as error:
            if error.problem not in (Problem.NOBODY_LEFT, Problem.FINISHED):
                raise
        # Deciding a fixture closes its online room.
        evening.hall = replace(evening.hall, dealt=evening.hall.dealt & evening.open.keys())
        if step % 10 == 1:
            check_what_is_said(chance, evening)
    assert (evening.seating.seats, evening.seating.queue) == ((), ())
    assert msgspec.json.decode(msgspec.json.encode(evening.seating), type=Seating) == evening.seating


def check_what_is_said(chance, evening):
    contest, pair = evening.contest, chance.choice(evening.contest.entries).pair
    if evening.open:
        assert end(contest, evening.seating, evening.hall, evening.now, 1800, 3600) > evening.now
    if not rules.is_out(contest, pair) and all(pair not in pairs_of(one) for one in evening.open.values()):
        fixtures = awaited(contest, pair)
        assert fixtures
        assert all(one.is_open for one in fixtures)


@pytest.mark.parametrize("format", Format)
def test_no_table_or_pair_is_in_two_matches_no_table_is_idle_and_it_ends(format):
    for pairs, tables in ((3, 1), (4, 64), (5, 2), (6, 1), (6, 2), (7, 3), (8, 3), (8, 64), (9, 2), (11, 4)):
        check_an_evening(format, pairs, tables)


@pytest.mark.sweep
@pytest.mark.parametrize("format", Format)
def test_the_same_holds_for_3_to_128_pairs_at_1_to_64_tables(format):
    chance = Random(any_contest.SEED)
    tables = chance.sample([*range(1, 65)] * 2, 126)
    for pairs, count in [*zip(range(3, 129), tables, strict=True), (128, 1), (128, 64)]:
        # A large league has thousands of fixtures, and each step checks them all.
        if format is not Format.LEAGUE or pairs <= 24 or pairs % 32 == 0:
            check_an_evening(format, pairs, count)


def test_a_free_table_goes_to_those_who_have_not_played_yet():
    evening = Evening(drawn(Format.LEAGUE, 11), tables=4)
    waiting = set(range(1, 12)) - {pair for one in evening.tables.values() for pair in pairs_of(one)}
    evening.finish(3)
    assert set(pairs_of(evening.tables[3])) < waiting


def test_those_whose_table_is_taken_away_have_the_next_that_is_free():
    evening = Evening(drawn(Format.KNOCKOUT, 8))
    last = evening.tables[4]
    evening.become(tables=3, after=60)
    assert evening.seating.queue == (last.id,)
    evening.finish(2)
    assert evening.tables[2] == last


def test_a_rounds_tables_are_known_before_its_time_and_nothing_jumps_ahead_of_it():
    evening = Evening(drawn(Format.LEAGUE, 6), tables=2)
    first = evening.tables
    evening.become(round_starts={1: START + HOUR})
    assert (evening.tables, evening.later) == ({}, START + HOUR)
    assert [(seat.table, seat.fixture) for seat in evening.seating.ahead] == [
        (1, first[1].id),
        (2, first[2].id),
    ]
    evening.become(after=HOUR)
    assert evening.tables == first


@pytest.mark.parametrize("by_rounds", [False, True])
def test_a_match_left_over_from_last_week_holds_up_nobody(by_rounds):
    weeks = {number: START + 7 * DAY * (number - 1) for number in range(1, 6)}
    evening = Evening(drawn(Format.LEAGUE, 6), round_starts=weeks, by_rounds=by_rounds)
    evening.finish(1)
    evening.finish(2)
    [put_off] = evening.tables.values()
    assert evening.later == weeks[2]
    evening.become(after=weeks[2] - evening.now)
    assert [one.round for one in evening.tables.values()] == [2, 2, 2]
    for table in (1, 2, 3):
        evening.finish(table)
    assert list(evening.tables.values()) == [put_off]


def test_with_deadlines_alone_a_round_waits_for_the_last_one_or_for_its_deadline():
    evening = Evening(drawn(Format.LEAGUE, 6), deadlines={1: START + 7 * DAY, 2: START + 14 * DAY})
    evening.finish(1)
    evening.finish(2)
    assert ([one.round for one in evening.tables.values()], evening.later) == ([1], START + 7 * DAY)
    evening.finish(3)
    assert [one.round for one in evening.tables.values()] == [2, 2, 2]


def test_on_paper_a_later_rounds_numbers_can_be_swapped_beforehand():
    evening = Evening(drawn(Format.LEAGUE, 4), by_rounds=True)
    first, second = (one for one in evening.open.values() if one.round == 2)
    assert evening.move(first, 2) == [(second, 1)]
    evening.finish(1)
    evening.finish(2)
    assert evening.tables == {1: second, 2: first}


@pytest.mark.parametrize(("after", "rounds"), [(30, [1, 2, 2, 3, 3]), (HOUR // 4, [2, 2, 3, 3, 1])])
def test_on_paper_a_result_taken_back_stops_the_next_round_only_if_it_has_just_been_called(after, rounds):
    evening = Evening(drawn(Format.LEAGUE, 4), by_rounds=True)
    evening.finish(1)
    last = evening.finish(2)
    evening.become(rules.record(evening.contest, last.id, None), after=after)
    assert [evening.finish(min(evening.tables)).round for _match in range(5)] == rounds


def test_a_stored_league_goes_on_from_its_latest_round_though_an_early_match_was_put_off():
    contest = drawn(Format.LEAGUE, 6)
    put_off, *others = (one for one in open_fixtures(contest) if one.round <= 3)
    for fixture in others:
        contest = win(contest, fixture, fixture.a)
    evening = Evening(contest, by_rounds=True)
    assert [evening.finish(table).round for table in (1, 2, 3) * 2] == [4, 4, 4, 5, 5, 5]
    assert list(evening.tables.values()) == [put_off]
