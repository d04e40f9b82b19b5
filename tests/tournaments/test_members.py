"""A club's tournament, whose entries are its members."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.text import one_line
from games import store
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.merge import merge
from rooms.clubs.models import SLOTS
from rooms.clubs.services import claims, clubs, members
from rooms.services import claims as seat_claims
from rooms.state import snapshot
from rooms.tournaments.models import Entrant
from tests.factories import PlayerFactory
from tests.tournaments.desk import problem, soup, words
from tests.tournaments.four import Four

pytestmark = pytest.mark.django_db

WITH_PHONES, WITHOUT = ("Ane", "Jon", "Nerea", "Iker"), ("Amama", "Aitona")
THREE_PAIRS = "Ane / Jon\nNerea / Iker\nAmama / Aitona"


@pytest.fixture
def people(db):
    return {name: PlayerFactory(name=name) for name in WITH_PHONES}


@pytest.fixture
def phones(people, browser_of):
    return {name: browser_of(player) for name, player in people.items()}


@pytest.fixture
def club(organiser, people):
    club = clubs.found(organiser, "Los del fondo")
    for name, player in people.items():
        members.join(club.pk, player, name)
    for name in WITHOUT:
        members.add_name(club.pk, organiser.pk, name)
    return club


@pytest.fixture
def desk(desk_for, club):
    return desk_for(pairs=0, club_id=club.pk)


@pytest.fixture
def drawn(desk):
    desk.enter_list(THREE_PAIRS)
    desk.do("organise/", "draw")
    return desk


def ids(club, *names):
    return [club.members.get(name=name).pk for name in names]


def pairs(desk):
    """By their names in the club, with an outsider's in brackets."""
    found = {}
    for one in desk.tournament.entrants.playing():
        found.setdefault(one.pair_id, []).append(one.member.name if one.member else f"[{one.name}]")
    assert desk.tournament.pairs.count() == len(found)
    return sorted(" ".join(sorted(names)) for names in found.values())


def entry(name):
    return Entrant.objects.playing().get(name=name)


def first_match(desk):
    both = {entry(name).pair_id for name in ("Jon", "Nerea")}
    return next(one for one in desk.contest.fixtures if {one.a, one.b} == both)


def rated(club):
    return [sorted(getattr(one, slot).name for slot in SLOTS) for one in club.results.rated()]


def take_name(club, admin, name, player):
    claims.ask(club.pk, player, *ids(club, name))
    claims.answer(club.pk, admin.pk, player.club_claims.get().pk, True)


def test_ticked_members_are_paired_or_drawn_and_report_from_their_home_page(desk, club, phones):
    for two in (("Ane", "Jon"), ("Nerea", "Iker"), ("Ane", "Jon")):
        desk.do("organise/", "tick", how="pair", member=ids(club, *two))
    for _tap in range(2):
        desk.do("organise/", "tick", how="alone", member=ids(club, *WITHOUT))
    assert words(desk.get("organise/"), "[data-test=tick-members] label") == "Begoña"
    desk.do("organise/", "draw-partners")
    desk.do("organise/", "draw")
    assert pairs(desk) == ["Aitona Amama", "Ane Jon", "Iker Nerea"]
    assert "You play" in words(phones["Ane"].get("/"), "[data-test=tournament]")
    for name in ("Ane", "Iker"):
        desk.send(first_match(desk), 3, 1, phones[name])
    assert rated(club) == [sorted(WITH_PHONES)]


def test_bad_ticks_are_named_and_enter_nobody(desk, club, outsider, browser_of):
    desk.do("organise/", "tick", how="pair", member=ids(club, "Ane", "Jon"))
    other = clubs.found(outsider, "Otros").members.get().pk
    for how, ticked, why in (
        ("alone", [], "at least one"),
        ("pair", ids(club, "Iker"), "two ticks, not 1"),
        ("pair", ids(club, "Ane", "Iker"), "already has a partner"),
        ("alone", [*ids(club, "Iker"), other], "no longer in the club"),
        ("alone", ["٣" * 30], "no longer in the club"),
    ):
        assert why in problem(desk.post("organise/", "tick", how=how, member=ticked))
    assert "Only a member" in problem(desk.post("enter/", "member", browser_of(outsider)))
    assert "Iker" not in desk.get(by=browser_of(outsider)).text
    assert pairs(desk) == ["Ane Jon"]


def test_members_enter_themselves_alone_or_with_a_partner(desk, club, phones):
    [button] = soup(phones["Ane"].get(club.get_absolute_url())).select("[data-test=im-in]")
    for _tap in range(2):
        phones["Ane"].post(button.find_parent("form")["action"], {button["name"]: button["value"]})
    assert "You are in" in words(phones["Ane"].get(club.get_absolute_url()), "[data-test=happening]")
    desk.do("enter/", "member", phones["Jon"], member=ids(club, "Amama"))
    offered = words(desk.get(by=phones["Iker"]), "option")
    assert offered == "No partner yet Aitona Ane Begoña Nerea"
    assert "already has" in problem(desk.post("enter/", "member", phones["Iker"], member=ids(club, "Jon")))
    desk.do("enter/", "member", phones["Iker"], member=ids(club, "Ane"))
    desk.do(f"pairs/{entry('Jon').pair_id}/", "leave", phones["Jon"])
    assert pairs(desk) == ["Amama", "Ane Iker"]
    desk.do("settings/", "options", sign_up="closed")
    assert "closed" in problem(desk.post("enter/", "member", phones["Nerea"]))


def test_a_pasted_or_typed_name_becomes_the_member_once_and_visibly(desk, club, organiser, phones):
    desk.enter_list("ANE / Pepe")
    page = desk.get("organise/")
    assert "members of the club: ANE." in one_line(words(page, "[role=status]"))
    assert one_line(words(page, "[data-test=member]")) == "member: ANE"
    members.rename(club.pk, organiser.pk, *ids(club, "Ane"), "Anita")
    assert "already entered" in problem(desk.confirm(desk.preview("Anita / Luis")))

    desk.do("enter/", "enter", tablet := Client(), name="Jon", partner="Amama")
    assert pairs(desk) == ["Amama Jon", "Anita [Pepe]"]
    assert "You are in" in words(phones["Jon"].get("/"), "[data-test=tournament]")
    assert words(desk.get(by=phones["Jon"]), "[data-test=take-entry]")
    desk.do("enter/", "member", phones["Jon"])
    assert [bool(words(desk.get(by=one), "[data-test=next]")) for one in (tablet, phones["Jon"])] == [
        False,
        True,
    ]


def test_an_outsider_who_joins_the_club_is_that_member(desk, club, organiser, outsider, browser_of):
    desk.do("enter/", "enter", browser_of(outsider), name="Pepe", partner="Luis")
    members.join(club.pk, outsider, "José")
    members.add_name(club.pk, organiser.pk, "Luis")
    assert pairs(desk) == ["José Luis"]


def test_renaming_either_changes_nothing(drawn, club, organiser):
    for old, new in (("Ane", "Anita"), ("Amama", "Ane")):
        members.rename(club.pk, organiser.pk, *ids(club, old), new)
    drawn.do(f"pairs/{entry('Iker').pair_id}/", "rename", entrant=entry("Iker").pk, name="Begoña")
    drawn.win(first_match(drawn))
    assert rated(club) == [["Anita", "Iker", "Jon", "Nerea"]]


def test_a_substitute_can_be_a_member_who_is_not_playing(drawn, club, organiser, people):
    page = f"pairs/{entry('Ane').pair_id}/"
    members.rename(club.pk, organiser.pk, *ids(club, "Amama"), "Miren")
    assert "already entered" in problem(drawn.post(page, "substitute", entrant=entry("Ane").pk, name="Miren"))
    drawn.do(page, "substitute", entrant=entry("Ane").pk, name="begoña")
    assert entry("begoña").player == organiser
    drawn.win(first_match(drawn))
    assert rated(club) == [["Begoña", "Iker", "Jon", "Nerea"]]
    drawn.do(page, "substitute", entrant=entry("begoña").pk, name="Ane")
    assert (entry("Ane").player, entry("Ane").member.name) == (people["Ane"], "Ane")


def test_a_late_pair_is_ticked(drawn, club, organiser):
    members.add_name(club.pk, organiser.pk, "Luis")
    assert "already been made" in problem(drawn.post("organise/", "tick", how="all"))
    drawn.do("organise/", "tick", how="pair", member=ids(club, "Begoña", "Luis"))
    assert entry("Luis").pair_id in [one.pair for one in drawn.contest.entries]


def test_a_pairs_link_never_makes_a_member_somebody_else(desk, club, phones, people):
    desk.enter_list("Ane / Pepe")
    link, page = entry("Ane").get_absolute_url(), f"pairs/{entry('Ane').pair_id}/"
    assert "another member’s" in problem(phones["Jon"].post(link, {"entrant": entry("Ane").pk}))
    assert "already in" in problem(phones["Ane"].post(link, {"entrant": entry("Pepe").pk}))
    phones["Jon"].post(link, {"entrant": entry("Pepe").pk})
    assert pairs(desk) == ["Ane Jon"]
    desk.do(page, "not-me", phones["Jon"])
    desk.do(page, "not-me", desk.sit(entry("Ane").pair_id))
    assert (pairs(desk), entry("Ane").player, entry("Pepe").player) == (["Ane [Pepe]"], people["Ane"], None)


def test_a_name_takes_its_entry_and_its_organisers_role_only_in_that_club(
    drawn, desk_for, club, organiser, people, phones, browser_of
):
    elsewhere, new = desk_for(tournament_name="Otro"), [PlayerFactory() for _one in range(3)]
    for name, player in zip(("Ane", "Amama", "Begoña"), new, strict=True):
        take_name(club, organiser, name, player)
    assert [entry(name).player for name in ("Ane", "Amama")] == new[:2]
    assert not words(phones["Ane"].get("/"), "[data-test=tournament]")
    browsers = (drawn.browser, browser_of(new[2]))
    assert [drawn.get("organise/", one).status_code for one in browsers] == [403, 200]
    assert [elsewhere.get("organise/", one).status_code for one in browsers] == [200, 403]


@pytest.mark.django_db(transaction=True)
def test_a_name_takes_its_seat_unless_the_match_is_in_play(drawn, club, organiser, people, browser_of):
    fixture = first_match(drawn)
    seated = [drawn.entrants((fixture.a, fixture.b)[seat % 2])[seat // 2] for seat in range(4)]
    four = Four(drawn, fixture, [one.player for one in seated], browser_of).gather()
    old, second, third = four.players[0], PlayerFactory(), PlayerFactory()
    take_name(club, organiser, seated[0].name, second)
    four.players[0], four.browsers[0] = second, browser_of(second)
    room = snapshot.load(four.gather().room.pk)
    assert (room.seat_of(old.pk), room.seat_of(second.pk)) == (None, 0)

    match_id = four.start().match_id
    take_name(club, organiser, seated[0].name, third)
    drawn.do(f"matches/{fixture.id}/", "table", browser_of(third))
    assert store.load(match_id).people[0].id == second.pk
    seat_claims.claim(four.room.pk, third.pk, 0)
    seat_claims.answer(four.room.pk, four.players[2].pk, third.pk, True)
    assert store.load(match_id).people[0].id == third.pk


@pytest.mark.parametrize("how", ["name", "profile"])
@pytest.mark.parametrize("after_draw", [False, True])
def test_two_names_that_merge_keep_one_entry(desk, club, organiser, people, how, after_draw):
    desk.enter_list(THREE_PAIRS)
    if after_draw:
        desk.do("organise/", "draw")
    if how == "name":
        take_name(club, organiser, "Ane", people["Iker"])
    else:
        merge(people["Iker"], people["Ane"])
    assert pairs(desk) == ["Aitona Amama", "Ane Jon", "Nerea [Iker]" if after_draw else "Nerea"]
    assert club.members.get(name="Ane").player.entries.get().name == "Ane"


def test_an_entry_follows_its_name_into_another(drawn, club, organiser, people):
    members.add_name(club.pk, organiser.pk, "Iker Etxe")
    take_name(club, organiser, "Iker Etxe", people["Iker"])
    drawn.win(first_match(drawn))
    assert rated(club) == [["Ane", "Iker Etxe", "Jon", "Nerea"]]


@pytest.mark.parametrize("going", ["left", "removed"])
def test_someone_who_goes_plays_on_as_an_outsider_and_counts_once_back(
    drawn, club, organiser, people, phones, going
):
    [ane] = ids(club, "Ane")
    if going == "left":
        members.leave(club.pk, people["Ane"].pk)
    else:
        members.remove(club.pk, organiser.pk, ane)
    assert "You play" in words(drawn.get(by=phones["Ane"]))
    drawn.win(fixture := first_match(drawn))
    assert rated(club) == []
    if going == "left":
        members.join(club.pk, people["Ane"], "Ane")
    else:
        members.let_back(club.pk, organiser.pk, ane)
    drawn.win(drawn.fixture(fixture), side=1)
    assert rated(club) == [sorted(WITH_PHONES)]


def test_a_tournament_outlasts_its_club(drawn, club, organiser, people, phones):
    clubs.set_closed(club.pk, organiser.pk, True)
    assert not words(drawn.get("organise/"), "[data-test=tick-members]")
    for player in (*people.values(), organiser):
        members.leave(club.pk, player.pk, deleting=True)
    assert pairs(drawn) == ["[Aitona] [Amama]", "[Ane] [Jon]", "[Iker] [Nerea]"]
    assert "You play" in words(drawn.get(by=phones["Ane"]))


def test_a_deleted_member_goes_from_an_entry_that_another_browser_has(drawn, people):
    drawn.sit(entry("Ane").pair_id)
    erase(people["Ane"])
    erase(people["Iker"])
    assert pairs(drawn) == ["Aitona Amama", "Jon []", "Nerea []"]


def test_changing_the_club_links_the_entries_afresh(desk, club):
    desk.enter_list("Ane / Pepe")
    desk.do("settings/", "options", club_id="")
    assert pairs(desk) == ["[Ane] [Pepe]"]
    desk.do("settings/", "options", club_id=club.pk)
    assert pairs(desk) == ["Ane [Pepe]"]


def test_two_who_entered_alone_join_up_and_part(desk_for, phones):
    desk = desk_for(pairs=0)
    for name in ("Ane", "Jon", "Iker"):
        desk.do("enter/", "enter", phones[name], name=name)
    page = f"pairs/{entry('Ane').pair_id}/"
    assert len(soup(desk.get(by=phones["Ane"])).select("[data-test=join-up]")) == 2
    for _tap in range(2):
        desk.do(page, "join-up", phones["Ane"], entrant=entry("Jon").pk)
    assert pairs(desk) == ["[Ane] [Jon]", "[Iker]"]
    late = desk.post(f"pairs/{entry('Iker').pair_id}/", "join-up", phones["Iker"], entrant=entry("Jon").pk)
    assert "already has a partner" in problem(late)
    assert "your own pair" in problem(desk.post(page, "part", phones["Iker"]))
    shared = entry("Ane").get_absolute_url()
    for _tap in range(2):
        desk.do(page, "part", phones["Jon"])
    assert pairs(desk) == ["[Ane]", "[Iker]", "[Jon]"]
    assert Client().get(shared).status_code == 404

    desk.do("settings/", "options", sign_up="singles")
    assert "by lot" in problem(desk.post(page, "join-up", phones["Jon"], entrant=entry("Ane").pk))
    desk.do(page, "join-up", entrant=entry("Iker").pk)
    assert pairs(desk) == ["[Ane]", "[Iker] [Jon]"]


def test_no_pair_parts_after_the_draw(drawn, phones):
    assert "already been made" in problem(drawn.post(f"pairs/{entry('Ane').pair_id}/", "part", phones["Ane"]))


@pytest.mark.sweep
@pytest.mark.django_db(transaction=True)
def test_released_entries_point_to_the_members_whom_they_matched(people):
    ane, jon, nerea, iker = (one.pk for one in people.values())
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    released = [("tournaments", "0001_initial"), ("clubs", "0003_missed_seasons")]
    try:
        executor.migrate(released)
        old = executor.loader.project_state(released).apps
        club = old.get_model("clubs", "Club").objects.create(name="Los del fondo", code="ABCDEF")
        for name, player in (("Ane", ane), ("Jon", jon), ("Nerea", None)):
            club.members.create(name=name, folded=name.lower(), player_id=player)
        club.members.create(name="Iñaki", folded="inaki")
        club.members.create(name="Iker", folded="iker", player_id=iker, status="left")
        tournament = old.get_model("tournaments", "Tournament").objects.create(name="F", code="f", club=club)
        entered = {"Ane": None, "Anita": ane, "JON": None, "Nerea": nerea, "Inaki": None, "Iker": iker}
        for name, player in entered.items():
            pair = tournament.pairs.create()
            tournament.entrants.create(pair=pair, name=name, folded=name.lower(), player_id=player)
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert list(Entrant.objects.order_by("pk").values_list("name", "member__name", "player")) == [
        ("Ane", None, None),
        ("Anita", "Ane", ane),
        ("JON", "Jon", jon),
        ("Nerea", "Nerea", nerea),
        ("Inaki", "Iñaki", None),
        ("Iker", None, iker),
    ]


def test_of_two_with_a_members_name_neither_is_the_member_until_one_shows_it(desk, phones):
    desk.enter_list("Ane / Pepe\nAne / Luis")
    assert "More than one Ane" in words(desk.get("organise/"), "[role=status]")
    assert "More than one Ane" in problem(desk.post("enter/", "member", phones["Ane"]))
    other, member = (desk.entrants(entry(name).pair_id)[0] for name in ("Pepe", "Luis"))
    assert (other.member, member.member) == (None, None)
    desk.sit(member.pair_id, 0, phones["Ane"])
    desk.enter_list("Ane / Tom")
    assert list(desk.tournament.entrants.exclude(member=None)) == [member]


def test_a_member_who_has_not_entered_still_follows_a_replaced_link(desk, phones):
    new = desk.do("settings/", "replace-public-link", code=desk.tournament.code).url
    assert desk.get(by=phones["Ane"]).url == new.removesuffix("settings/")
