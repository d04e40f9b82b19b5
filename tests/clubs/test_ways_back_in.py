"""Personal links, requests that members approve, and what the club is told of both."""

import json
import re
from datetime import timedelta
from urllib.parse import unquote

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.clubs import limits, refusals
from rooms.clubs.models import AccessEntry, Claim, PersonalLink
from rooms.clubs.screens.requests import REQUESTS_SHOWN
from rooms.clubs.services import approvals, claims, clubs, members, personal_links
from tests.clubs.ledger import FOUR, ratings_after
from tests.clubs.test_members import admins, refusal
from tests.factories import PlayerFactory


@pytest.fixture
def wait(monkeypatch):
    def advance(**span):
        later = timezone.now() + timedelta(**span)
        monkeypatch.setattr(timezone, "now", lambda: later)

    return advance


@pytest.fixture
def page_of(ledger, browser_of):
    return lambda player, name="club", *rest: browser_of(player).get(ledger.url(name, *rest)).text


@pytest.fixture
def link_for(ledger, club, host):
    return lambda name, by=host: f"/link/member/{personal_links.make(club.pk, by.pk, ledger[name].pk)}/"


@pytest.fixture
def lost_phone(ledger, club, outsider):
    """The only admin asks for her name from a new browser."""
    claims.ask(club.pk, outsider, ledger["Ane"].pk)
    return Claim.objects.get()


@pytest.fixture
def approved(lost_phone, club, partner, rival):
    for player in (partner, rival):
        approvals.approve(club.pk, player.pk, lost_phone.pk)
    return lost_phone


@pytest.mark.parametrize("name", ["Jon", "Amama"])
def test_a_link_asks_and_then_moves_the_name_once(ledger, club, host, rival, browser_of, page_of, name):
    ledger.enter("Amama Jon Nerea Iker")
    before, old, ratings = Player.objects.count(), ledger[name].player_id, ledger.ratings()
    made = browser_of(host).post(ledger.url("make-member-link", ledger[name].pk), follow=True).text
    link, secret = re.search(r'"member-link">(http://testserver/link/member/(\w+)/)<', made).groups()
    assert f"{name}, this is your own link" in unquote(made)
    assert secret not in str(list(PersonalLink.objects.values()))

    phone = Client()
    asked = phone.get(link)
    assert ('data-test="confirm"' in asked.text, club.code in asked.text) == (True, False)
    assert "no-store" in asked["Cache-Control"]
    assert (ledger[name].player_id, Player.objects.count()) == (old, before)
    for _ in range(2):
        assert phone.post(link, follow=True).context["me"] == ledger[name]
    assert (ledger[name].player_id != old, ledger.ratings()) == (True, ratings)

    for answer in (Client().get(link), Client().post(link)):
        assert (answer.status_code, "already been used" in answer.text) == (410, True)
    assert Player.objects.count() == before + 1
    for where in (("club",), ("club-members",), ("club-member", ledger[name].pk)):
        assert f"Ane made a personal link for {name}." in page_of(rival, *where)
        assert page_of(rival, *where).count(f"The personal link for {name} was used.") == 1


def test_only_an_admin_makes_a_link_or_sees_it(ledger, club, host, partner, browser_of):
    address = ledger.url("make-member-link", ledger["Nerea"].pk)
    assert browser_of(partner).post(address).status_code == 403
    members.set_admin(club.pk, host.pk, ledger["Jon"].pk, True)
    browser_of(host).post(address)
    page = browser_of(partner).get(ledger.url("club-member", ledger["Nerea"].pk)).text
    assert ("has not been used yet" in page, "/link/member/" in page) == (True, False)


@pytest.mark.parametrize(
    "end",
    [
        *("expired", "replaced", "cancelled", "closed", "member removed", "member demoted", "member left"),
        *("member deleted", "member let in", "maker removed", "maker demoted", "maker left", "maker deleted"),
        "maker let in",
    ],
)
def test_a_link_dies(ledger, club, host, partner, rival, outsider, link_for, wait, end):
    ledger.enter()
    for name in ("Jon", "Nerea"):
        members.set_admin(club.pk, host.pk, ledger[name].pk, True)
    link = link_for("Nerea", by=partner)
    player = partner if end.startswith("maker") else rival
    member = club.members.get(player=player)
    match end.split()[-1]:
        case "expired":
            wait(days=7)
        case "replaced":
            link_for("Nerea")
        case "cancelled":
            personal_links.cancel(club.pk, host.pk, member.pk)
        case "closed":
            clubs.set_closed(club.pk, host.pk, True)
        case "removed":
            members.remove(club.pk, host.pk, member.pk)
            members.let_back(club.pk, host.pk, member.pk)
        case "demoted":
            members.set_admin(club.pk, host.pk, member.pk, False)
            members.set_admin(club.pk, host.pk, member.pk, True)
        case "left":
            members.leave(club.pk, player.pk)
        case "deleted":
            erase(player)
        case "in":
            claims.ask(club.pk, outsider, member.pk)
            claims.answer(club.pk, host.pk, Claim.objects.get().pk, True)
    before = list(club.members.values()), Player.objects.count()
    assert Client().post(link).status_code == (410 if end in ("expired", "closed") else 404)
    assert (list(club.members.values()), Player.objects.count()) == before


def test_a_link_works_in_the_home_pages_field_and_with_a_full_stop(client, link_for):
    link = link_for("Jon")
    assert client.post("/join/", {"code": f"Jon, this is yours: https://mus.example{link}."}).url == link
    assert client.get(link + ".").url == link
    assert "does not work" in client.get(link[:-5], follow=True).text


def test_a_link_warns_before_merging_and_refuses_whom_a_request_would(
    ledger, club, host, partner, rival, other_rival, browser_of, link_for
):
    ledger.enter("Ane Nerea Iker Amama")
    members.remove(club.pk, host.pk, ledger["Iker"].pk)
    link = link_for("Amama")
    for player, words in ((host, "You made this link"), (rival, "same match"), (other_rival, "removed you")):
        assert words in browser_of(player).post(link).text
    assert "Jon and Amama would become one member" in browser_of(partner).get(link).text
    browser_of(partner).post(link)
    assert club.members.get(player=partner).name == "Amama"


def test_two_members_and_three_days_bring_back_the_only_admin(
    ledger, club, partner, rival, outsider, lost_phone, browser_of, page_of, wait
):
    for player in (outsider, partner):
        assert "two other members can approve it" in page_of(player)
    assert "waiting for your approval" in browser_of(partner).get("/").text
    for _ in range(2):
        browser_of(partner).post(ledger.url("approve-club-claim", lost_phone.pk))
    assert "waiting for your approval" not in browser_of(partner).get("/").text
    wait(days=10)
    assert "Approvals so far: 1" in page_of(outsider)
    browser_of(rival).post(ledger.url("approve-club-claim", lost_phone.pk))
    wait(days=3, seconds=-1)
    for player in (outsider, partner, ledger["Ane"].player):
        assert "unless an admin turns it down.</b>" in page_of(player)
    wait(seconds=1)
    assert "Los del fondo" in browser_of(outsider).get("/").text
    assert (ledger["Ane"].player, admins(club)) == (outsider, ["Ane"])
    assert "no admin objected" in page_of(partner)


def test_the_askers_page_reloads_at_each_approval_and_not_between(
    club, partner, rival, outsider, lost_phone, browser_of, page_of
):
    for player in (partner, rival):
        poll = re.search(r'hx-get="(/c/[^"]+)"', page_of(outsider))[1]
        assert browser_of(outsider).get(poll, headers={"hx-request": "true"}).status_code == 204
        approvals.approve(club.pk, player.pk, lost_phone.pk)
        assert browser_of(outsider).get(poll, headers={"hx-request": "true"})["HX-Refresh"] == "true"


@pytest.mark.parametrize(
    "how", ["objects", "removes an approver", "objects when closed", "gives up the role"]
)
def test_an_admin_can_stop_it(ledger, club, host, outsider, approved, page_of, wait, how):
    if how == "objects":
        claims.answer(club.pk, host.pk, approved.pk, False)
    elif how == "removes an approver":
        members.remove(club.pk, host.pk, ledger["Jon"].pk)
    elif how == "objects when closed":
        clubs.set_closed(club.pk, host.pk, True)
        assert f'id="refuse-{approved.pk}"' in page_of(host)
        claims.answer(club.pk, host.pk, approved.pk, False)
    else:
        members.set_admin(club.pk, host.pk, ledger["Iker"].pk, True)
        members.set_admin(club.pk, host.pk, ledger["Ane"].pk, False)
    wait(days=4)
    page_of(outsider)
    assert ledger["Ane"].player == host


def test_it_takes_effect_though_the_approvers_have_gone(
    ledger, club, partner, rival, outsider, approved, page_of, wait
):
    members.leave(club.pk, partner.pk)
    erase(rival)
    wait(days=3)
    assert 'data-test="ranking"' in page_of(outsider)


def test_a_request_that_can_no_longer_be_granted_is_turned_down(
    ledger, club, host, outsider, approved, page_of, wait, monkeypatch
):
    monkeypatch.setattr(limits, "CLUBS_A_PLAYER", 0)
    wait(days=3)
    assert ("was turned down" in page_of(outsider), ledger["Ane"].player) == (True, host)


def test_who_cannot_approve(ledger, club, partner, rival, lost_phone, page_of):
    late = PlayerFactory()
    members.join(club.pk, late, "Leire")
    assert "You joined after this request" in page_of(late)
    claims.ask(club.pk, partner, ledger["Ane"].pk)
    claims.ask(club.pk, PlayerFactory(), ledger["Iker"].pk)
    _, own, ordinary = Claim.objects.order_by("pk")
    for player, claim in ((late, lost_phone), (partner, own), (rival, ordinary)):
        assert refusal(approvals.approve, club.pk, player.pk, claim.pk) is refusals.NOT_AN_APPROVER
    assert "asks to be Iker" not in page_of(rival)


@pytest.mark.parametrize("third", [True, False])
def test_one_approval_is_enough_only_if_the_third_member_is_just_a_name(
    ledger, club, host, partner, rival, other_rival, lost_phone, page_of, third
):
    approvals.approve(club.pk, partner.pk, lost_phone.pk)
    assert 'data-test="approve"' not in page_of(partner)
    for player in (rival, other_rival):
        members.leave(club.pk, player.pk)
    if not third:
        members.remove(club.pk, host.pk, ledger["Amama"].pk)
    assert ('data-test="approve"' in page_of(partner)) is third
    approvals.approve(club.pk, partner.pk, lost_phone.pk)
    assert (Claim.objects.get().due_at is not None) is third


def test_there_is_a_way_though_all_but_one_have_lost_their_browsers(
    ledger, club, partner, outsider, lost_phone, page_of, wait
):
    new_phone = PlayerFactory()
    members.join(club.pk, new_phone, "Nere")
    assert "wait for others to join, and ask again" in page_of(outsider)
    claims.withdraw(club.pk, outsider.pk)
    claims.ask(club.pk, outsider, ledger["Ane"].pk)
    for player in (partner, new_phone):
        approvals.approve(club.pk, player.pk, Claim.objects.get().pk)
    wait(days=3)
    page_of(partner)
    assert ledger["Ane"].player == outsider


def test_a_closed_club_lets_in_its_admin_alone(
    ledger, club, host, partner, rival, outsider, client, browser_of, wait
):
    clubs.set_closed(club.pk, host.pk, True)
    address, before = ledger.url("ask-in-closed-club"), Player.objects.count()
    assert address in client.get(ledger.url("club")).text
    assert "admins has that name" in client.post(address, {"name": "Jon"}).text
    assert Player.objects.count() == before
    assert refusal(claims.ask, club.pk, outsider, ledger["Jon"].pk) is refusals.CLOSED
    assert "two other members can approve it" in client.post(address, {"name": "ane"}, follow=True).text
    assert client.post(ledger.url("join-club"), {"name": "Leire"}).status_code == 410
    for player in (partner, rival):
        assert "waiting for your approval" in browser_of(player).get("/").text
        browser_of(player).post(ledger.url("approve-club-claim", Claim.objects.get().pk))
    wait(days=3)
    assert client.get(ledger.url("club")).context["me"] == ledger["Ane"]


def test_newer_requests_cannot_hide_one_that_is_running(ledger, club, host, approved, page_of):
    for _ in range(REQUESTS_SHOWN):
        claims.ask(club.pk, PlayerFactory(), ledger["Ane"].pk)
    assert f'id="refuse-{approved.pk}"' in page_of(host)


def test_the_only_admin_is_prompted_until_there_is_a_second(ledger, host, partner, browser_of, page_of, wait):
    def prompted(player=host):
        return ['data-test="second-admin"' in page_of(player, name) for name in ("club", "club-members")]

    assert (prompted(), prompted(partner)) == ([True, True], [False, False])
    browser_of(host).post(ledger.url("second-club-admin"), {"later": ""})
    assert prompted() == [False, True]
    wait(days=30)
    assert prompted() == [True, True]
    browser_of(host).post(ledger.url("second-club-admin"), {"member": ledger["Jon"].pk})
    assert (prompted(), ledger["Jon"].admin) == ([False, False], True)


@pytest.mark.parametrize("how", ["left", "deleted", "absent"])
def test_whoever_inherits_the_role_is_told(
    ledger, club, host, partner, rival, browser_of, page_of, wait, how
):
    if how == "left":
        members.leave(club.pk, host.pk)
    elif how == "deleted":
        erase(host)
    else:
        wait(days=61)
    assert "You are now an admin of this club" in page_of(partner)
    assert "You are now an admin" in browser_of(partner).get("/").text
    assert "Jon inherited" in page_of(rival)
    browser_of(partner).post(ledger.url("read-club-news"))
    assert "You are now an admin" not in page_of(partner) + page_of(rival)


def test_an_admin_sees_who_asks_to_merge(ledger, club, host, partner, page_of):
    claims.ask(club.pk, partner, ledger["Amama"].pk)
    assert "Jon asks to be Amama too" in page_of(host)


def test_a_name_that_has_left_is_seen_and_brought_back(
    ledger, club, host, partner, rival, browser_of, page_of
):
    ledger.enter()
    members.leave(club.pk, partner.pk)
    assert refusal(members.add_name, club.pk, host.pk, "jon") is refusals.NAME_LEFT
    listed = page_of(rival, "club-members")
    assert ("Jon" in listed.split("Have left the club")[1], "let-back" in listed) == (True, False)
    browser_of(host).post(ledger.url("let-club-member-back", ledger["Jon"].pk))
    assert ledger.ratings() == ratings_after([FOUR])
    assert "An admin has brought you back" in page_of(partner)


def test_the_record_is_exported_merged_erased_and_bounded(
    ledger, club, host, partner, outsider, link_for, page_of, monkeypatch
):
    ledger.enter()
    members.join(club.pk, outsider, "Jontxu")
    link_for("Jon"), link_for("Amama")
    merge(partner, outsider)
    [exported] = json.loads(export_of(outsider))["clubs"]
    assert [entry["kind"] for entry in exported["access"]] == ["link_made"]
    erase(host)
    assert "A former player made a personal link for Amama" in page_of(outsider)
    erase(outsider)
    assert not AccessEntry.objects.filter(member__name="").exists()
    monkeypatch.setattr(limits, "ACCESS_ENTRIES", 1)
    link_for("Iker", by=ledger["Nerea"].player)
    assert AccessEntry.objects.get().member.name == "Iker"
