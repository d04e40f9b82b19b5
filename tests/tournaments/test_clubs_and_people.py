import json

import pytest

from accounts.text import one_line
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs.services import clubs, members
from rooms.tournaments.formats.records import Result
from rooms.tournaments.models import Entrant, Tournament
from rooms.tournaments.services import results
from tests.clubs.ledger import Ledger
from tests.races import at_once
from tests.tournaments.desk import problem, say_yes, soup, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(organiser):
    """All are members but B4."""
    club = clubs.found(organiser, "Los del fondo")
    for name in ("A1", "B1", "A2", "B2", "A3", "B3", "A4"):
        members.add_name(club.pk, organiser.pk, name)
    return club


def between(desk, *names):
    pairs = {Entrant.objects.get(name=name).pair_id for name in names}
    return next(one for one in desk.contest.fixtures if {one.a, one.b} == pairs)


def notes(browser, club):
    """What the club's page says under each result, after its date."""
    lines = soup(browser.get(club.get_absolute_url())).select("[data-result] .hint")
    return [one_line(line.get_text()).split(" · ", 1)[1] for line in lines]


def test_a_corrected_result_seeds_the_next_draw_though_nobody_has_looked_at_the_club(desk_for, club):
    league = desk_for(club_id=club.pk)
    fixture = between(league, "A1", "A2")
    league.win(fixture)
    league.send(league.fixture(fixture), 1, 3)
    cup = desk_for("knockout", club_id=club.pk, tournament_name="Copa")
    assert {cup.name(entry.pair): entry.seed for entry in cup.contest.entries}[league.name(fixture.b)] == 1


def test_a_clubs_ratings_seed_the_draw(desk_for, club, organiser):
    Ledger(club, organiser).enter("A3 B3 A1 B1")
    desk = desk_for("knockout", club_id=club.pk)
    seeds = {desk.name(entry.pair): entry.seed for entry in desk.contest.entries}
    assert seeds == {"A3 and B3": 1, "A1 and B1": 2, "A2 and B2": None, "A4 and B4": None}
    assert "seeded by the club’s ratings" in desk.log[0]
    listed = soup(desk.browser.get(club.get_absolute_url())).select("[data-test=happening]")
    assert desk.url in [link["href"] for link in listed]


def test_a_match_between_four_members_counts_once_and_follows_its_corrections(desk_for, club):
    desk = desk_for(club_id=club.pk)
    fixture = between(desk, "A1", "A2")
    desk.win(fixture)
    desk.win(between(desk, "A3", "A4"))
    desk.send(desk.fixture(fixture), 1, 3)
    [result] = club.results.all()
    assert (result.a1.name, result.games_a, result.a_won) == (desk.entrants(fixture.a)[0].name, 1, False)
    assert "San Fermín" in words(desk.browser.get(club.get_absolute_url()), "[data-result]")
    assert club.seasons.get().standings.get(member=result.b1).won == 1

    desk.do(f"matches/{fixture.id}/", "walkover", winner=fixture.a, seen="1-3-played")
    assert not club.results.rated().exists()
    assert notes(desk.browser, club) == [
        "San Fermín · Typed in by Begoña · Corrected by Begoña · Taken back in the tournament by Begoña"
    ]
    desk.win(desk.fixture(fixture))
    assert list(club.results.rated().values_list("games_a", "games_b")) == [(3, 0)]


@pytest.mark.parametrize("going", ["removed", "left"])
def test_an_organiser_who_is_no_longer_a_member_changes_nothing_in_the_club(
    desk_for, club, organiser, host, browser_of, going
):
    desk = desk_for(club_id=club.pk)
    fixture, later = between(desk, "A1", "A2"), between(desk, "A1", "A3")
    desk.win(fixture)
    page = f"matches/{fixture.id}/"
    assert not words(desk.get(page), "[data-test=outside-club]")
    members.join(club.pk, host, "Ane")
    club.members.filter(player=host).update(admin=True)
    desk.tournament.organisers.create(number=2).players.add(host)
    if going == "removed":
        members.remove(club.pk, host.pk, club.members.get(player=organiser).pk)
    else:
        members.leave(club.pk, organiser.pk)
    before = list(club.results.values())

    assert "will not change" in words(desk.get(page), "[data-test=outside-club]")
    desk.win(desk.fixture(fixture), side=1)
    desk.win(later)
    desk.do(page, "walkover", winner=fixture.b, seen="0-3-played")
    desk.do(page, "clear", seen="0-3-walkover")
    # They hold every pair's link.
    for pair in (fixture.a, fixture.b):
        desk.send(fixture, 0, 3, desk.sit(pair))
    assert desk.fixture(fixture).result == Result(0, 3)
    if going == "removed":
        unplayed = between(desk, "A2", "A3")
        for pair in (unplayed.a, unplayed.b):
            desk.send(unplayed, 0, 3, desk.sit(pair))
        assert desk.fixture(unplayed).result == Result(0, 3)
    assert list(club.results.values()) == before

    desk.send(desk.fixture(fixture), 1, 3, browser_of(host))
    assert list(club.results.values_list("games_a", "games_b")) == [(1, 3)]
    assert notes(browser_of(host), club) == ["San Fermín · Typed in by Begoña · Corrected by Ane"]


def test_a_result_that_players_confirm_names_the_member_unless_the_browser_was_removed(
    desk_for, club, organiser, host, browser_of
):
    members.join(club.pk, host, "Ane")
    members.remove(club.pk, organiser.pk, club.members.get(player=host).pk)
    desk = desk_for(club_id=club.pk)
    honest, other = between(desk, "A1", "A2"), between(desk, "A1", "A3")
    for fixture, last in ((honest, None), (other, browser_of(host))):
        desk.send(fixture, 3, 0, desk.sit(fixture.a))
        desk.send(fixture, 3, 0, desk.sit(fixture.b, browser=last))
        assert desk.fixture(fixture).result == Result(3, 0)
    assert notes(desk.browser, club) == [f"San Fermín · Typed in by {desk.entrants(honest.b)[0].name}"]


def test_a_closed_club_follows_no_correction(desk_for, club, organiser):
    desk = desk_for(club_id=club.pk)
    desk.win(fixture := between(desk, "A1", "A2"))
    clubs.set_closed(club.pk, organiser.pk, True)
    desk.win(desk.fixture(fixture), side=1)
    desk.win(between(desk, "A1", "A3"))
    assert [result.a_won for result in club.results.all()] == [True]


def test_those_who_voided_and_restored_a_result_stay_named_through_a_merge_and_a_deletion(
    desk_for, club, organiser, host, rival, browser_of
):
    desk = desk_for(club_id=club.pk)
    desk.win(between(desk, "A1", "A2"))
    for player in (host, rival):
        members.join(club.pk, player, player.name)
    club.members.exclude(player=None).update(admin=True)
    address = f"{club.get_absolute_url()}results/{club.results.get().pk}/void/"
    for _time in range(2):
        browser_of(host).post(address)
        desk.browser.post(address, {"restore": ""})
    said = "San Fermín · Typed in by Begoña · Voided by {} · Restored by Begoña"
    assert notes(desk.browser, club) == [said.format("Ane")]
    merge(host, rival)
    assert notes(desk.browser, club) == [said.format("Nerea")]
    erase(rival)
    assert notes(desk.browser, club) == [said.format("A former player")]


def test_only_a_member_ties_a_tournament_to_a_club_and_it_stops_counting_when_they_go(
    desk_for, club, organiser, host, browser_of
):
    desk = desk_for(club_id=club.pk)
    browser_of(host).post("/tournaments/", {"tournament_name": "Mine", "club_id": club.pk})
    assert Tournament.objects.get(name="Mine").club is None
    members.join(club.pk, host, "Ane")
    members.leave(club.pk, organiser.pk)
    desk.win(between(desk, "A1", "A2"))
    assert not club.results.exists()


def test_the_export_has_a_players_matches_and_no_secret(desk, host, organiser, browser_of):
    fixture = desk.open[0]
    desk.sit(fixture.a, browser=browser_of(host))
    desk.win(fixture)
    [entry] = json.loads(export_of(host))["tournaments"]
    names = [desk.name(fixture.a), desk.name(fixture.b)]
    assert entry["results"] == [{"round": 1, "pairs": names, "games": [3, 0], "ending": "played"}]
    secrets = [Entrant.objects.get(player=host).secret, desk.tournament.organisers.get().secret]
    assert not any(secret.encode() in export_of(host) + export_of(organiser) for secret in secrets)


def test_a_merge_keeps_the_roles_and_never_leaves_one_player_in_two_pairs(
    desk, host, rival, organiser, browser_of
):
    fixture = desk.open[0]
    desk.sit(fixture.a, browser=browser_of(host))
    desk.sit(fixture.b, browser=browser_of(rival))
    merge(rival, host)
    merge(organiser, host)
    assert [one.pair_id for one in host.entries.all()] == [fixture.a]
    assert desk.get("organise/", browser_of(host)).status_code == 200
    assert len(desk.entrants(fixture.b)) == 2


def test_a_deleted_players_name_goes_from_every_page_and_their_results_stay(desk, host, browser_of):
    fixture = desk.open[0]
    browser, entrant = desk.sit(fixture.a, browser=browser_of(host)), desk.entrants(fixture.a)[0]
    for name in ("Zuriñe", "Zurine Etxe"):
        desk.do(f"pairs/{fixture.a}/", "rename", entrant=entrant.pk, name=name)
    desk.send(fixture, 3, 0, browser)
    desk.win(fixture)
    erase(host)
    for page in ("", "log/", "results.csv", f"pairs/{fixture.a}/"):
        assert "Zuri" not in desk.get(page).text, page
        assert "A former player" in desk.get(page).text, page
    assert desk.fixture(fixture).winner == fixture.a


def test_a_tournament_outlasts_its_organiser_while_it_is_someone_elses(desk, organiser, host, browser_of):
    player = desk.sit(desk.open[0].a, browser=browser_of(host))
    erase(organiser)
    assert "You play" in words(desk.get(by=player))
    erase(host)
    assert "may have been deleted" in problem(desk.get())


def test_a_match_that_a_correction_drops_stops_counting_for_the_club(desk_for, club, organiser):
    members.add_name(club.pk, organiser.pk, "B4")
    desk = desk_for("knockout", club_id=club.pk)
    desk.finish()
    assert club.results.count() == 3
    say_yes(desk.browser, desk.send(desk.contest.fixtures[0], 0, 3))
    assert sorted(club.results.rated().values_list("games_a", "games_b")) == [(0, 3), (3, 0)]


@pytest.mark.django_db(transaction=True)
def test_a_result_and_the_deletion_of_its_club_at_once_both_go_through(desk_for, club, organiser):
    desk = desk_for(club_id=club.pk)
    tournament, fixture = desk.tournament, between(desk, "A1", "A2")
    at_once(
        lambda: results.decide(tournament.pk, organiser.pk, fixture.id, Result(3, 0)),
        lambda: members.leave(club.pk, organiser.pk, deleting=True),
    )
    assert (desk.fixture(fixture).result, desk.tournament.club) == (Result(3, 0), None)
