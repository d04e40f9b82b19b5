import csv
import io
from datetime import timedelta
from random import Random
from statistics import median
from urllib.parse import unquote

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.runtime.workers import BusyError
from games.table.cast import both
from rooms.clubs import ranking, sample
from rooms.clubs.services import clubs, members, results, standings
from rooms.common.refusals import RefusedError
from tests.clubs.ledger import DAY, FOUR, ratings_after

NAMES = [*FOUR.split(), "Amama"]


def test_ratings_are_a_replay_in_order_of_date_whatever_was_done_to_the_results(ledger, club, host):
    rng, kept = Random(3), {}
    for _ in range(60):
        names, day = rng.sample(NAMES, 4), DAY + timedelta(days=rng.choice([len(kept), rng.randrange(9)]))
        games = rng.choice([(2, 1), (0, 3)])
        entry, chosen = ledger.entry(" ".join(names), games, day), rng.choice([None, None, None, *kept][:5])
        if chosen and rng.random() < 0.4:
            results.set_void(club.pk, host.pk, chosen, True)
            del kept[chosen]
        else:
            if chosen:
                results.correct(
                    club.pk, host.pk, chosen, entry, club.results.get(pk=chosen).version, sure=True
                )
            pk = chosen or results.enter(club.pk, host.pk, entry, sure=True).pk
            kept[pk] = (day, pk, " ".join(names if games[0] else names[2:] + names[:2]))
        assert ledger.ratings() == ratings_after(win for *_order, win in sorted(kept.values()))
    assert len(kept) > 15


def test_the_latest_result_needs_no_recount_and_an_earlier_one_does(ledger, club):
    ledger.enter()
    assert club.seasons.get().is_counted
    ledger.enter(day=DAY - timedelta(days=1))
    assert not club.seasons.get().is_counted


def test_a_long_season_is_counted_in_another_process_and_a_busy_one_only_delays_it(
    ledger, club, host, browser_of, monkeypatch
):
    monkeypatch.setattr(standings, "COUNTED_HERE", 1)
    ledger.enter(), ledger.enter("Jon Iker Ane Amama", day=DAY - timedelta(days=1))

    def busy(*_):
        raise BusyError

    with monkeypatch.context() as patch:
        patch.setattr(standings.workers.recounts, "run", busy)
        assert "being counted again" in browser_of(host).get(ledger.url("club")).text
    assert ledger.ratings() == ratings_after(["Jon Iker Ane Amama", FOUR])


def test_pages_that_found_the_season_behind_together_count_it_once(ledger, club, monkeypatch):
    ledger.enter(), ledger.enter(day=DAY - timedelta(days=1))
    counts, count = [], standings._recount
    monkeypatch.setattr(standings, "_recount", lambda season: (counts.append(season), count(season)))
    monkeypatch.setattr(standings, "TURN_SECONDS", 0)
    first, *others = (club.seasons.get() for _page in range(10))

    with standings._turns.setdefault(first.pk, standings.Lock()):
        standings.catch_up(first)
    for season in others:
        standings.catch_up(season)

    assert (len(counts), first.is_counted, {one.is_counted for one in others}) == (1, False, {True})


def test_a_recount_that_was_overtaken_is_thrown_away(ledger, club):
    ledger.enter(), ledger.enter(day=DAY - timedelta(days=1))
    read_early = club.seasons.get()
    ledger.enter("Jon Iker Ane Amama")
    standings._recount(read_early)
    assert not club.seasons.get().is_counted
    assert ledger.ratings() == ratings_after([FOUR, FOUR, "Jon Iker Ane Amama"])


def test_few_matches_are_marked_equals_share_a_place_and_those_with_none_come_last(ledger):
    ledger.enter()
    shown = [(row.place, row.name, row.provisional, row.form) for row in ledger.rows()]
    assert shown == [
        (1, "Ane", True, "W"),
        (1, "Jon", True, "W"),
        (3, "Iker", True, "L"),
        (3, "Nerea", True, "L"),
        (None, "Amama", False, ""),
    ]


def test_pairs_and_head_to_head(ledger, club):
    ledger.enter(), ledger.enter("Iker Nerea Jon Ane", (0, 2)), ledger.enter("Ane Nerea Jon Amama", (1, 2))
    season = club.seasons.get()
    assert [(one.name, one.won, one.lost) for one in ranking.by_pair(season)] == [
        ("Ane and Jon", 2, 0),
        ("Amama and Jon", 1, 0),
        ("Ane and Nerea", 0, 1),
        ("Iker and Nerea", 0, 2),
    ]
    partners, rivals = ranking.head_to_head(season, ledger["Ane"])
    assert {one.name: (one.won, one.lost) for one in partners} == {"Jon": (2, 0), "Nerea": (0, 1)}
    assert {one.name: (one.won, one.lost) for one in rivals} == {
        **{"Iker": (2, 0), "Nerea": (2, 0), "Jon": (0, 1), "Amama": (0, 1)}
    }


def test_a_new_season_starts_afresh_once_and_the_old_one_keeps_its_champion(ledger, club, host, partner):
    with pytest.raises(RefusedError):
        clubs.start_season(club.pk, host, after=1)
    for _ in range(4):
        ledger.enter()
    ledger.enter("Jon Amama Ane Iker")
    before = ledger.ratings()
    for _ in range(2):
        clubs.start_season(club.pk, host, after=1)
    members.leave(club.pk, partner.pk)
    assert (club.seasons.count(), ledger.ratings(), ledger.ratings(1)) == (2, {}, before)
    assert [row.name for row in ranking.champions(ledger.rows(1))] == ["Jon"]
    late, today = (ledger.enter("Ane Amama Iker Nerea", day=day) for day in (DAY, clubs.today_for(host)))
    assert (late.season.number, today.season.number) == (1, 2)


def test_whoever_comes_back_does_not_take_a_season_that_ended_without_them(ledger, club, host, partner):
    for _ in range(4):
        ledger.enter()
    ledger.enter("Jon Amama Ane Iker")
    members.leave(club.pk, partner.pk)
    clubs.start_season(club.pk, host, after=1)
    before = ledger.rows(1)
    members.join(club.pk, partner, "Jon")
    assert ledger.rows(1) == before
    assert "Jon" in [row.name for row in ledger.rows(2)]


def test_the_ranking_finds_the_true_order_of_twelve_members_in_300_matches():
    assert median(sample.rank_correlation(12, 300, Random(seed)) for seed in range(15)) >= 0.8


def test_a_large_club_costs_its_page_no_more_queries(host, browser_of):
    client, counts = browser_of(host), []
    for size in ((10, 6), (60, 50)):
        address = sample.club_of(host, *size, Random(1)).get_absolute_url()
        client.get(address)
        with CaptureQueriesContext(connection) as captured:
            page = client.get(address).text
        counts.append(len(captured))
    assert counts[0] == counts[1]
    assert "Show all 60" in page
    assert client.get(address + "ranking/").text.count("data-member=") == 60


def test_the_spreadsheets_have_every_column_and_names_stay_text(ledger, club, host, browser_of):
    for name in ('=SUM(A1;"2")', "Iñaki;x", "1-2"):
        members.add_name(club.pk, host.pk, name)
    ledger.enter('=SUM(A1;"2") Iñaki;x 1-2 Ane', (1, 3))

    def sheet(name):
        content = browser_of(host).get(ledger.url(name), headers={"accept-language": "en"}).content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    assert sheet("club-results-csv")[1:] == [
        ["2024-05-10", "1", '\'=SUM(A1;"2")', "Iñaki;x", "'1-2", "Ane", "1", "3", "B", "Yes", "Ane", ""]
    ]
    assert sheet("club-ranking-csv")[1] == ["1", "'1-2", "1039", "1", "1", "0"]


def test_the_message_has_the_ranking_and_not_the_link(ledger, club, host, browser_of):
    ledger.enter()
    message = unquote(browser_of(host).get(ledger.url("club")).context["whatsapp"].partition("=")[2])
    assert message.splitlines()[:2] == ["Los del fondo · Season 1", "1. Ane 1039 (1–0)"]
    assert club.code not in message


def test_spanish_joins_two_names_as_it_is_spoken():
    with translation.override("es"):
        assert [both("Ane", name) for name in ("Íñigo", "Hilario", "Iosu", "Jon")] == [
            *("Ane e Íñigo", "Ane e Hilario", "Ane y Iosu", "Ane y Jon")
        ]
