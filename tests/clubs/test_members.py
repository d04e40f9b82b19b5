import json
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import Player
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs import limits, refusals, urls
from rooms.clubs.models import Claim, Club
from rooms.clubs.services import claims, clubs, members, tables
from rooms.common.refusals import RefusedError
from tests.clubs.ledger import FOUR, ratings_after
from tests.factories import PlayerFactory


def refusal(action, *arguments):
    with pytest.raises(RefusedError) as raised:
        action(*arguments)
    return raised.value.reason


def admins(club):
    return sorted(club.members.filter(admin=True).values_list("name", flat=True))


def test_a_name_founds_a_club_once_and_a_tap_and_a_name_join_it(client, db):
    assert (client.post("/clubs/", {"club_name": " "}).status_code, Player.objects.count()) == (400, 0)
    for _ in range(2):
        address = client.post("/clubs/", {"club_name": "  Peña  <b>Órdago"}).url
    friend = Client()
    assert "Peña &lt;b&gt;Órdago" in friend.get(address).text
    assert friend.post(address + "join/", {"name": " "}).status_code == 400
    for _ in range(2):
        page = friend.post(address + "join/", {"name": "Jon"}, follow=True)
    assert (Club.objects.count(), page.text.count("data-member=")) == (1, 2)
    assert "Peña &lt;b&gt;Órdago" in friend.get("/").text


@pytest.mark.parametrize(
    "typed",
    ["{code}", " {lower} ", "https://mus.example/c/{code}/.", "Join Los del fondo! Code {code}: /c/{code}/"],
)
def test_the_home_pages_field_takes_its_code(client, club, typed):
    text = typed.format(code=club.code, lower=club.code.lower())
    assert client.post("/join/", {"code": text}).url == club.get_absolute_url()


def test_a_link_with_a_comma_stuck_to_it_still_works(client, club):
    for address in (f"/c/{club.code}/,", f"/c/{club.code})", f"/c/{club.code.lower()}/"):
        assert 'data-test="join-club"' in client.get(address, follow=True).text


@pytest.mark.parametrize("who", ["outsider", "removed", "left"])
def test_only_members_read_or_change_anything(ledger, club, host, rival, outsider, browser_of, who):
    result, room = ledger.enter(), tables.open_table(club.pk, host)
    claims.ask(club.pk, PlayerFactory(), ledger["Amama"].pk)
    if who == "removed":
        members.remove(club.pk, host.pk, ledger["Nerea"].pk)
    if who == "left":
        members.leave(club.pk, rival.pk)
    client = browser_of(outsider if who == "outsider" else rival)
    known = {"result_id": result.pk, "member_id": ledger["Amama"].pk, "claim_id": Claim.objects.get().pk}
    form = ledger.form(club_name="x", new_name="x", approve="", after=1, version=0, games_a=5)

    def stored():
        rows = (club.members, club.results, club.seasons, club.tables, room.members, Claim.objects)
        return [list(one.values()) for one in rows], Club.objects.values(
            "name", "code", "closed", "setup"
        ).get()

    before = stored()
    for route in urls._in_a_club:
        wanted = {name: (known | {"room": room.code})[name] for name in route.pattern.regex.groupindex}
        address = reverse(route.name, kwargs={"code": club.code, **wanted})
        for page in (client.get(address, follow=True), client.post(address, form, follow=True)):
            assert not any(secret in page.text for secret in ("Amama", "Iker", room.code + "<")), route.name
        assert stored() == before, route.name


def test_only_admins_govern(ledger, club, partner, browser_of):
    amama = ledger["Amama"].pk
    routes = [
        ("club-settings",),
        ("club-terms",),
        ("replace-club-link",),
        ("close-club",),
        ("start-club-season",),
    ]
    routes += [(name, amama) for name in ("set-club-admin", "remove-club-member", "club-member")]
    form = {"club_name": "x", "name": "x"}
    assert {browser_of(partner).post(ledger.url(*route), form).status_code for route in routes} == {403}


def test_every_page_opens_for_a_member_with_results_and_without(ledger, club, host, browser_of):
    pages = ("", "ranking/", "pairs/", "seasons/", "results/?page=9", "results/new/", "members/", "settings/")
    for _ in range(2):
        for page in (*pages, f"members/{ledger['Ane'].pk}/?season=x"):
            assert browser_of(host).get(club.get_absolute_url() + page).status_code == 200
        ledger.enter()


def test_the_page_is_sent_only_what_has_changed(ledger, club, host, outsider, browser_of):
    client = browser_of(host)

    def news(page):
        address = page.text.split('id="poll" hidden hx-get="')[1].split('"')[0].replace("&amp;", "&")
        return client.get(address, headers={"hx-request": "true"})

    page = client.get(ledger.url("club"))
    assert news(page).status_code == 204
    ledger.enter()
    page = news(page)
    assert ('id="record"' in page.text, 'id="now"' in page.text) == (True, False)
    tables.open_table(club.pk, host)
    page = news(page)
    assert ("Waiting for players" in page.text, news(page).status_code) == (True, 204)
    clubs.rename(club.pk, host.pk, "Otra")
    assert news(page)["HX-Refresh"] == "true"


def test_a_replaced_link_lets_in_members_alone(ledger, club, host, partner, client, browser_of):
    old = club.get_absolute_url()
    for _ in range(2):
        browser_of(host).post(ledger.url("replace-club-link"), {"code": club.code})
    club.refresh_from_db()
    assert (browser_of(partner).get(old).url, club.former_codes.count()) == (club.get_absolute_url(), 1)
    for page in (client.get(old), client.post(old + "join/", {"name": "Leire"})):
        assert (page.status_code, club.code in page.text) == (410, False)


def test_a_closed_club_can_be_read_by_its_members_and_opened_again(ledger, club, host, client, browser_of):
    clubs.set_closed(club.pk, host.pk, True)
    assert refusal(ledger.enter) is refusal(tables.open_table, club.pk, host) is refusals.CLOSED
    assert [one.get(ledger.url("club")).status_code for one in (client, browser_of(host))] == [410, 200]
    clubs.set_closed(club.pk, host.pk, False)
    assert ledger.enter().is_rated


def test_a_club_is_never_left_without_an_admin(ledger, club, host, partner, rival, other_rival):
    assert refusal(members.set_admin, club.pk, host.pk, ledger["Ane"].pk, False) is refusals.LAST_ADMIN
    assert refusal(members.set_admin, club.pk, host.pk, ledger["Amama"].pk, True) is refusals.NO_BROWSER
    ledger.enter()
    members.leave(club.pk, host.pk)
    assert admins(club) == ["Jon"]
    erase(partner)
    members.leave(club.pk, rival.pk)
    assert admins(club) == ["Iker"]
    assert refusal(members.leave, club.pk, other_rival.pk) is refusals.LAST_MEMBER
    members.leave(club.pk, other_rival.pk, deleting=True)
    assert not Club.objects.exists()


def test_the_role_passes_to_an_old_member_when_the_admins_have_long_gone(
    ledger, club, partner, outsider, browser_of
):
    long_ago = timezone.now() - members.ADMINS_ABSENCE - timedelta(days=1)
    club.members.update(seen_at=long_ago, joined_at=long_ago - timedelta(days=1))
    members.join(club.pk, outsider, "Leire")
    club.members.update(seen_at=long_ago)
    for player in (outsider, partner):
        browser_of(player).get(ledger.url("club"))
    assert admins(club) == ["Ane", "Jon"]


def test_someone_who_left_comes_back_to_their_rating_and_someone_removed_needs_an_admin(
    ledger, club, host, partner
):
    ledger.enter()
    members.leave(club.pk, partner.pk)
    assert "Jon" not in ledger.ratings()
    members.join(club.pk, partner, "Jon")
    members.remove(club.pk, host.pk, ledger["Jon"].pk)
    assert refusal(members.join, club.pk, partner, "Jon") is refusals.REMOVED
    assert refusal(claims.ask, club.pk, partner, ledger["Amama"].pk) is refusals.REMOVED
    members.let_back(club.pk, host.pk, ledger["Jon"].pk)
    assert ledger.ratings() == ratings_after([FOUR])


@pytest.mark.parametrize("name", ["Amama", "Jon"])
def test_a_name_is_taken_over_with_an_admins_approval(ledger, club, host, partner, client, browser_of, name):
    ledger.enter("Amama Jon Nerea Iker")
    typed = {"name": f" {name.upper().replace('O', 'Ó')}"}
    assert f"I am {name}" in client.post(ledger.url("join-club"), typed).text
    waiting = client.post(ledger.url("join-club"), typed | {"claim": ""}, follow=True)
    claim = Claim.objects.get()
    assert (str(claim.number) in waiting.text, "Nerea" in waiting.text) == (True, False)
    assert f"the number {claim.number}" in browser_of(host).get(ledger.url("club")).text
    assert refusal(claims.answer, club.pk, partner.pk, claim.pk, True) is refusals.ADMINS_ONLY
    claims.answer(club.pk, host.pk, claim.pk, True)
    assert refusal(claims.answer, club.pk, host.pk, claim.pk, True) is refusals.CLAIM_GONE
    assert client.get(ledger.url("club")).context["me"] == ledger[name]
    assert ("Nerea" in browser_of(partner).get(ledger.url("club")).text) is (name != "Jon")


def test_a_refusal_is_told(ledger, club, host, outsider, browser_of):
    claims.ask(club.pk, outsider, ledger["Ane"].pk)
    claims.answer(club.pk, host.pk, Claim.objects.get().pk, False)
    assert "turned down" in browser_of(outsider).get(ledger.url("club")).text


def test_a_member_who_takes_over_a_name_gets_the_history_of_both(ledger, club, host, partner, rival):
    ledger.enter(by=partner), ledger.enter("Nerea Iker Ane Amama")
    assert refusal(claims.ask, club.pk, rival, ledger["Amama"].pk) is refusals.NOT_ONE_PERSON
    claims.ask(club.pk, partner, ledger["Amama"].pk)
    claims.answer(club.pk, host.pk, Claim.objects.get().pk, True)
    assert ledger.ratings() == ratings_after(["Ane Amama Nerea Iker", "Nerea Iker Ane Amama"])
    assert club.results.in_order()[0].entered_by.player == partner


def test_the_limits_are_refused_in_words(club, host, outsider, client, monkeypatch):
    monkeypatch.setattr(limits, "MEMBERS", 5)
    page = client.post(club.get_absolute_url() + "join/", {"name": "Leire"})
    assert ("up to 5 members" in page.text, 'value="Leire"' in page.text) == (True, True)
    assert refusal(members.add_name, club.pk, host.pk, "Leire") is refusals.FULL
    assert club.members.count() == 5
    monkeypatch.setattr(limits, "MEMBERS", 200)
    for number in range(limits.CLUBS_A_PLAYER):
        clubs.found(outsider, f"Club {number}")
    assert refusal(clubs.found, outsider, "One more") is refusals.TOO_MANY_CLUBS
    assert refusal(members.join, club.pk, outsider, "Leire") is refusals.TOO_MANY_CLUBS
    monkeypatch.setattr(limits, "JOINS", type(limits.JOINS)(0))
    assert client.post(club.get_absolute_url() + "join/", {"name": "Leire"}).status_code == 429


def test_a_deleted_member_loses_their_name_and_leaves_the_others_ratings(
    ledger, club, host, partner, browser_of
):
    first = ledger.enter(by=partner)
    ledger.enter("Jon Iker Ane Amama")
    before = ledger.ratings()
    assert "Your clubs keep your results" in browser_of(partner).get("/profile/delete/").text
    erase(partner)
    ledger.enter(day=first.played_on - timedelta(days=1), names="Ane Iker Nerea Amama", games=(1, 2))
    browser_of(host).post(ledger.url("void-club-result", club.results.latest("pk").pk))
    assert ledger.ratings() == {name: rating for name, rating in before.items() if name != "Jon"}
    page = browser_of(host).get(ledger.url("club")).text
    assert ("Jon" in page, "A former player" in page) == (False, True)


def test_merging_two_browsers_makes_one_member_unless_they_have_met(
    ledger, club, host, partner, rival, outsider
):
    members.join(club.pk, outsider, "Anita")
    ledger.enter(), ledger.enter("Anita Jon Nerea Amama")
    merge(host, outsider)
    assert ledger.ratings() == ratings_after(["Anita Jon Nerea Iker", "Anita Jon Nerea Amama"])
    assert admins(club) == ["Anita"]
    merge(partner, rival)
    assert (ledger["Jon"].player, ledger["Nerea"].player) == (None, rival)


def test_the_export_has_a_players_clubs_and_matches(ledger, partner):
    ledger.enter(), ledger.enter("Ane Amama Nerea Iker")
    [club] = json.loads(export_of(partner))["clubs"]
    assert (club["club"], club["seasons"][0]["rating"]) == ("Los del fondo", ratings_after([FOUR])["Jon"])
    assert [one["pairs"] for one in club["results"]] == [[["Ane", "Jon"], ["Nerea", "Iker"]]]


def test_the_role_passes_although_the_founder_never_came_back(ledger, club, host, partner, browser_of):
    long_ago = timezone.now() - members.ADMINS_ABSENCE - timedelta(days=1)
    club.members.update(seen_at=long_ago, joined_at=long_ago)
    club.members.filter(player=host).update(seen_at=long_ago - timedelta(hours=1))
    browser_of(partner).get(ledger.url("club"))
    assert admins(club) == ["Ane", "Jon"]


def test_an_admin_is_told_when_a_removed_name_asks_to_come_back(ledger, club, host, outsider, browser_of):
    members.remove(club.pk, host.pk, ledger["Jon"].pk)
    claims.ask(club.pk, outsider, ledger["Jon"].pk)
    assert "That name was removed" in browser_of(host).get(ledger.url("club")).text


@pytest.mark.parametrize("typed", ["Pe\0io", "ﷺ" * 24, "9" * 5000], ids=["nul", "unfolding", "long"])
def test_no_field_breaks_a_page_whatever_is_typed_in_it(ledger, club, host, outsider, browser_of, typed):
    admin, fields = browser_of(host), ("name", "club_name", "new_name", "code", "after", "key", "token")
    posted = dict.fromkeys(fields, typed)
    forms = [ledger.url(name) for name in ("club-members", "club-settings", "replace-club-link")]
    forms += [reverse("clubs"), ledger.url("start-club-season"), ledger.url("club-member", ledger["Jon"].pk)]
    answers = [admin.post(address, posted) for address in forms]
    answers.append(browser_of(outsider).post(ledger.url("join-club"), posted | {"claim": ""}))
    for address in (
        ledger.url("add-club-result"),
        ledger.url("club-result", ledger.enter("Ane Amama Nerea Iker").pk),
    ):
        answers.append(
            admin.post(address, dict.fromkeys(("a1", "games_a", "played_on", "version", "key"), typed))
        )
    asked = dict.fromkeys(("season", "page", "key", "played_on"), typed)
    answers += [
        admin.get(ledger.url(name), asked) for name in ("club-ranking", "club-results", "add-club-result")
    ]
    assert {answer.status_code for answer in answers} <= {200, 302, 400}
