import pytest
from django.utils import timezone

from games.state.purpose import Purpose
from rooms import refusals
from rooms.clubs.screens.activity import tonight
from rooms.clubs.services import claims as club_claims
from rooms.clubs.services import clubs, members, tables
from rooms.common.refusals import RefusedError
from rooms.services import claims, lobby, matches, membership, seats, turns
from rooms.state import snapshot
from rooms.terms.forms import SetupForm
from tests.clubs.ledger import FOUR, ratings_after
from tests.factories import PlayerFactory
from tests.rooms.life import Life
from tests.rooms.test_short_handed import play_out, rematch, with_the_computer
from tests.scripts import Clock
from tests.tables import redeal

pytestmark = pytest.mark.sweep

COUNTS = "The next match counts for the ranking"


@pytest.fixture
def table(club, host, partner, rival, monkeypatch):
    """Three members are in the lobby of a table for one game."""
    clock = Clock()
    clock.now = timezone.now()
    monkeypatch.setattr(timezone, "now", clock.read)
    form = SetupForm({"length": "game"})
    form.full_clean()
    clubs.set_terms(club.pk, host.pk, form)
    life = Life(tables.open_table(club.pk, host), clock)
    life.connect(host)
    for player in (partner, rival):
        sit(life, player)
    return life


@pytest.fixture
def rated(table, host, other_rival):
    """In play. Ane and Jon will win an órdago."""
    sit(table, other_rival)
    start(table, host)
    return table


def sit(life, player):
    membership.join(life.room.pk, player, wait=True)
    life.connect(player)


def start(life, host):
    matches.start(life.room.pk, host.pk)
    redeal(life.now.table.match_id)


def test_four_members_are_told_that_it_counts_and_it_counts_once(table, ledger, host, other_rival, players):
    assert COUNTS not in table.page(host)
    sit(table, other_rival)
    assert COUNTS in table.page(host)
    start(table, host)
    assert (table.now.table.setup.purpose, ledger.ratings()) == (Purpose.RATED, {})
    table.play()
    assert "The result is in the ranking" in table.page(host)
    for player in players:
        membership.leave(table.room.pk, player.pk)
    assert ledger.ratings() == ratings_after([FOUR])
    assert list(ledger.club.results.values_list("games_a", "games_b")) == [(1, 0)]


@pytest.mark.parametrize("why", ["computers", "guests", "someone_away"])
def test_other_matches_are_listed_and_not_rated(table, ledger, host, other_rival, outsider, browser_of, why):
    if why != "computers":
        sit(table, outsider if why == "guests" else other_rival)
    table.disconnect(other_rival)
    assert COUNTS not in table.page(host)
    start(table, host)
    table.play()
    assert (ledger.club.results.get().unrated, ledger.ratings()) == (why, {})
    assert "Not rated" in browser_of(host).get(ledger.url("club")).text


def test_three_take_turns_with_the_computer_and_each_result_has_its_own_pairs(table, ledger, host):
    start(table, host)
    had_it = []
    for _match in range(3):
        had_it.append(with_the_computer(table))
        play_out(table)
        rematch(table)

    listed = ledger.club.results.filter(ended=True).order_by("pk")
    pairs = [pair for one in listed for pair in ((one.a1, one.a2), (one.b1, one.b2))]
    assert had_it == ["Nerea", "Ane", "Jon"]
    assert [(one or other).name for one, other in pairs if not (one and other)] == had_it
    assert ({one.unrated for one in listed}, ledger.ratings()) == ({"computers"}, {})


def test_a_guest_is_not_given_the_clubs_link(table, club, host, outsider, browser_of):
    doorstep = browser_of(outsider).get(table.room.get_absolute_url()).text
    sit(table, outsider)
    assert [club.code in page for page in (doorstep, table.page(outsider), table.page(host))] == [
        False,
        False,
        True,
    ]


@pytest.mark.parametrize("go", [membership.leave, seats.stand_up])
def test_leaving_loses_it_whatever_happens_next(rated, ledger, partner, go):
    assert "Your pair loses this match" in rated.page(partner)
    go(rated.room.pk, partner.pk)
    assert ledger.ratings() == ratings_after(["Nerea Iker Ane Jon"])
    rated.play()
    assert (ledger.club.results.get().left_by.name, ledger.club.results.get().a_won) == ("Jon", False)


def test_closing_the_page_is_no_way_to_a_win_or_out_of_a_loss(rated, ledger, players):
    for absent in players:
        with rated.what_if():
            rated.disconnect(absent)
            rated.play(rash=False, until=lambda table: table.hand_number > 2)
            rated.play()
            won = rated.now.table.winner == players.index(absent) % 2
            assert ledger.club.results.get().unrated == ("stood_in" if won else "")


def test_a_match_in_play_when_the_club_closes_counts_and_says_so_and_the_next_does_not(rated, ledger, host):
    clubs.set_closed(ledger.club.pk, host.pk, True)
    assert "This match counts for the ranking" in rated.page(host)
    rated.play()
    turns.same_again(rated.room.pk, host.pk)
    assert (rated.now.table.setup.purpose, rated.now.sponsor) == (Purpose.CASUAL, None)
    assert (ledger.ratings(), ledger.club.results.count()) == (ratings_after([FOUR]), 1)


def test_the_host_cannot_remove_a_rival_from_a_rated_match(rated, host, rival):
    with pytest.raises(RefusedError):
        membership.remove(rated.room.pk, host.pk, rival.pk)


def test_a_seat_that_passes_to_another_browser_stays_the_members(rated, ledger, host, partner, outsider):
    claims.claim(rated.room.pk, outsider.pk, 2)
    rated.connect(outsider)
    claims.answer(rated.room.pk, host.pk, outsider.pk, True)
    rated.play()
    assert ledger.ratings() == ratings_after([FOUR])
    assert COUNTS in rated.page(outsider)


def test_a_removed_member_is_out_of_its_tables_too(rated, ledger, club, host, rival, browser_of):
    browser_of(host).post(ledger.url("remove-club-member", ledger["Nerea"].pk))
    assert rival.pk not in rated.now.attendees
    assert browser_of(rival).get(rated.room.get_absolute_url()).status_code == 403
    with pytest.raises(RefusedError) as raised:
        claims.claim(rated.room.pk, rival.pk, 0)
    assert raised.value.reason is refusals.BARRED
    rated.disconnect(rival)
    rated.play()
    assert (club.results.get().unrated, ledger.ratings()) == ("interrupted", {})


def test_a_match_that_nobody_finishes_leaves_no_result(rated, club):
    membership.close(rated.room, called_off=True)
    assert not club.results.exists()


def test_the_page_shows_who_is_here_and_one_tap_sits_or_waits(
    table, ledger, club, host, other_rival, outsider, browser_of
):
    members.join(club.pk, outsider, "Leire")
    assert tables.open_table(club.pk, outsider) == tables.open_table(club.pk, outsider)
    for player in (other_rival, outsider):
        assert (
            browser_of(player).post(ledger.url("club-table", table.room.code)).url
            == table.room.get_absolute_url()
        )
        table.connect(player)
    start(table, host)
    now = tonight(club, ledger["Ane"])
    first = now.tables[0]
    assert [[one.name for one in pair] for pair in first.pairs] == [["Ane", "Jon"], ["Nerea", "Iker"]]
    assert (first.playing, first.waiting, len(now.here), len(now.tables)) == (True, 1, 5, 2)


def test_with_eight_one_tap_makes_a_second_table_of_the_club(rated, ledger, club, host, rival):
    late = [PlayerFactory(name=name) for name in ("Leire", "Unai", "Maite", "Peio")]
    for player in late:
        assert not turns.may_split(rated.now, host.pk)
        members.join(club.pk, player, player.name)
        sit(rated, player)
    assert not turns.may_split(rated.now, rival.pk)
    second = Life(turns.split(rated.room.pk, late[2].pk), rated.clock)
    with pytest.raises(RefusedError):
        turns.split(rated.room.pk, host.pk)
    assert second.room.get_absolute_url() in rated.page(late[0])
    second.connect(*late)
    assert second.room.get_absolute_url() not in rated.page(late[0])
    start(second, late[2])
    second.play()
    assert ledger.ratings() == ratings_after(["Maite Leire Unai Peio"])
    assert snapshot.load(rated.room.pk).playing


def test_someone_who_only_looked_in_can_still_sit_with_one_tap(table, ledger, club, other_rival):
    tables.go_to(club, other_rival, table.room.code, watch=True)
    assert not tonight(club, ledger["Iker"]).tables[0].mine
    tables.go_to(club, other_rival, table.room.code, watch=False)
    assert table.now.seat_of(other_rival.pk) == 3
    assert tonight(club, ledger["Iker"]).tables[0].mine


def test_a_locked_table_splits_into_two_locked_ones(rated, host):
    for player in PlayerFactory.create_batch(4):
        sit(rated, player)
    lobby.lock(rated.room.pk, host.pk, True)
    assert snapshot.load(turns.split(rated.room.pk, host.pk).pk).locked


def test_a_removed_member_is_out_in_the_browser_that_took_their_seat_too(
    rated, ledger, club, host, partner, outsider, browser_of
):
    claims.claim(rated.room.pk, outsider.pk, 2)
    claims.answer(rated.room.pk, host.pk, outsider.pk, True)
    browser_of(host).post(ledger.url("remove-club-member", ledger["Jon"].pk))
    assert not {partner.pk, outsider.pk} & rated.now.attendees.keys()
    assert browser_of(outsider).get(rated.room.get_absolute_url()).status_code == 403
    assert club.results.get().unrated == "interrupted"


def test_an_open_table_hears_of_whatever_changes_whether_its_match_counts(
    table, ledger, club, host, partner, outsider, browser_of, monkeypatch
):
    heard = []
    monkeypatch.setattr(tables, "announce_change", heard.append)
    newcomer = PlayerFactory()
    club_claims.ask(club.pk, newcomer, ledger["Amama"].pk)
    for player, address, typed in (
        (outsider, ledger.url("join-club"), {"name": "Leire"}),
        (host, ledger.url("answer-club-claim", newcomer.club_claims.get().pk), {"approve": ""}),
        (partner, ledger.url("leave-club"), {}),
        (host, ledger.url("close-club"), {}),
    ):
        heard.clear()
        browser_of(player).post(address, typed)
        assert heard == [table.room.pk], address
