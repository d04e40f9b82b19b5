import msgspec
import pytest
from msgspec.structs import replace

from accounts.models import PARTNERS, Player
from games import bots, pacer, services, store
from games.bots import Level
from games.bots.characters import Character
from games.state import seating
from games.state.purpose import Purpose
from games.state.table import Chair, Setup
from games.table import frames
from games.table.characters import company
from games.table.region import EMPTY, render
from games.table.sayings import saying_in
from games.table.sight import sight_of
from mus_site.personal_data.merge import merge
from rooms.services import membership
from tests.scripts import QUIET, WIN, begin
from tests.tables import HANDS, PEOPLE, after, unstored_table

ALONE = (PEOPLE[0], None, None, None)


def choosing(player, character):
    Player.objects.filter(pk=player.pk).update(partner=character)
    player.refresh_from_db()
    return player


def cast(table):
    return [chair.bot for chair in table.chairs]


def with_characters(setup=None, **deal):
    chairs = (Chair(9, PEOPLE[0]), Chair(Character.JULEN), Chair(Character.PATXI), Chair(Character.AMAIA))
    return replace(unstored_table(ALONE, setup, **deal), chairs=chairs)


def sayings(table, viewer=0):
    return [saying_in(sight_of(replace(table, match_id=number), viewer, 0, None)) for number in range(100)]


def test_a_partner_is_chosen_on_the_home_page_and_can_be_given_up(host, browser_of):
    browser = browser_of(host)
    assert browser.get("/").text.count('type="radio" name="partner"') == 1 + PARTNERS == 1 + len(Character)

    browser.post("/preferences/partner/", {"partner": 0, "initial-partner": ""})
    assert 'name="partner" value="0" checked' in browser.get("/").text
    # An old tab that changed nothing.
    browser.post("/preferences/partner/", {"partner": "", "initial-partner": ""})
    assert browser.post("/preferences/partner/", {"partner": PARTNERS}).status_code == 400
    assert Player.objects.get().partner == 0

    browser.post("/preferences/partner/", {"partner": "", "initial-partner": 0})
    assert Player.objects.get().partner is None


def test_a_chosen_partner_is_kept_from_match_to_match_and_never_sits_twice(host):
    casts = [cast(begin(choosing(host, Character.MIREN))) for _ in range(12)]
    assert {(one[2], len(set(one))) for one in casts} == {(Character.MIREN, 4)}
    assert len({one[1] for one in casts}) > 1


def test_a_player_with_their_partners_face_borrows_another_at_the_table(host):
    Player.objects.update(face=Character.KOLDO)
    table = begin(choosing(host, Character.KOLDO))
    own, *computers = sight_of(table, 0, 0, None).chairs
    assert computers[1].bot == Character.KOLDO == Player.objects.get().face
    assert own.person.face not in [chair.bot for chair in computers]


def test_choosing_another_partner_deals_an_untouched_table_again(host):
    def partner_at_own_table(character):
        room = membership.play_computer(choosing(host, character), Setup())
        room.refresh_from_db()
        return room.match_id, cast(store.load(room.match_id))[2]

    first = partner_at_own_table(Character.KOLDO)
    assert partner_at_own_table(Character.KOLDO) == first
    assert partner_at_own_table(Character.AMAIA)[1] == Character.AMAIA


def test_with_friends_each_gets_their_choice_unless_it_is_taken(host, rival):
    choosing(host, Character.PATXI)
    assert cast(begin(host, choosing(rival, Character.JULEN)))[2:] == [Character.PATXI, Character.JULEN]
    both = cast(begin(host, choosing(rival, Character.PATXI)))
    assert (both[2], both.count(Character.PATXI)) == (Character.PATXI, 1)


def test_the_days_game_is_the_same_for_everyone(host):
    people = [store.person_of(choosing(host, Character.PATXI)), None, None, None]
    tables = [services.start_match(Setup(purpose=Purpose.DAILY), people) for _ in range(6)]
    assert {cast(table)[2] for table in tables} != {Character.PATXI}
    assert not any(sayings(after(with_characters(tables[0].setup), *WIN.split(", "))))


def test_a_character_plays_in_its_style_but_not_while_minding_a_persons_seat(monkeypatch):
    given, choose = [], bots.choose
    monkeypatch.setattr(bots, "choose", lambda *details: given.append(details[5]) or choose(*details))
    table = with_characters(mano=1)
    minded = replace(table, chairs=(table.chairs[0], Chair(Character.JULEN, PEOPLE[1]), *table.chairs[2:]))
    pacer.think(table, 1)
    pacer.think(seating.stand_in(minded, 1), 1)
    assert given == [Character.JULEN, None]


def test_the_menu_describes_the_characters_except_at_hard():
    assert "<b>Patxi</b> Bluffs" in render(company(sight_of(with_characters(), 0, 0, None))).html
    assert company(sight_of(with_characters(Setup(level=Level.HARD)), 0, 0, None)) is EMPTY


def test_sayings_are_rare_and_the_same_whatever_the_cards_and_whoever_listens():
    calls = ("0 no_hay_mus", "0 paso", "1 paso", "2 envido 5", "3 no_quiero", "1 quiero")
    table = after(with_characters(), *calls)
    heard = sayings(table)

    assert 3 < sum(map(bool, heard)) < 25
    assert {one.words for one in heard if one} == {"Would this face lie to you?", "This I have to see."}
    assert sayings(after(with_characters(hands=HANDS[::-1]), *calls), viewer=None) == heard
    assert {one.seat for one in sayings(after(with_characters(), *QUIET.split(", "))) if one} <= {3}


def test_a_saying_is_sent_once_after_its_event():
    table = after(with_characters(), *WIN.split(", "))
    number = next(number for number, one in enumerate(sayings(table)) if one)
    sight = sight_of(replace(table, match_id=number), 0, 1, None)

    def kinds(seen):
        return [line.kind for frame in frames.frames_since(sight, seen) for line in frame.lines]

    assert kinds(0) == [line.kind for line in frames.history(sight)]
    assert (kinds(0).count("saying"), kinds(len(sight.view.events))) == (1, [])
    said = sayings(table)[number]
    assert [one.saying for one in frames.frames_since(sight, 0) if one.saying] == [(said.seat, said.words)]
    assert {len(msgspec.to_builtins(line)) for line in frames.history(sight)} == {2}, "programs read pairs"


@pytest.mark.parametrize(("own", "kept"), [(None, Character.KOLDO), (Character.MIREN, Character.MIREN)])
def test_merging_keeps_a_chosen_partner_and_silence_and_the_export_has_both(
    host, rival, browser_of, own, kept
):
    browser_of(rival).post("/preferences/", {"sayings": "off", "speech": "on"})
    merge(choosing(rival, Character.KOLDO), choosing(host, own))
    profile = browser_of(host).get("/profile/export/").json()["profile"]
    assert (profile["partner"], profile["sayings"], profile["speech"]) == (kept, "off", "on")
