import pytest

from accounts.models import FORMER_PLAYER, Player
from games import services, store
from games.engine.record import replay
from games.engine.senas import Sena
from games.models import Hand, Match, Share
from games.state.table import Exit, Setup
from rooms.models import Message
from rooms.services import membership
from stats.careers import totals_of
from tests.scripts import CUT, QUIET, WIN, begin, go_on, play, rebuilt, statistics


def test_the_export_has_finished_matches_only_and_no_unseen_card_or_sena(host, rival, browser_of):
    senas = [(1, Sena.DOS_ASES, (0, 3)), (3, Sena.DUPLES, (1,))]
    finished = play(begin(host, rival), WIN, senas)
    abandoned = play(play(begin(host), QUIET), CUT)
    services.close(abandoned.match_id)
    play(begin(host), QUIET)
    services.depart(play(begin(host, rival), QUIET).match_id, host.pk, Exit.LEFT)

    response = browser_of(host).get("/profile/export/")
    data = response.json()
    assert ("attachment" in response["Content-Disposition"], "no-store" in response["Cache-Control"]) == (
        True,
        True,
    )
    assert [match["id"] for match in data["matches"]] == [finished.match_id, abandoned.match_id]
    hands = [hand for match in data["matches"] for hand in match["hands"]]
    assert [replay(hand["record"]).over for hand in hands] == [True, True]
    assert [sena["sena"] for sena in hands[0]["senas"]] == ["dos_ases"]
    assert (data["profile"]["name"], data["matches"][0]["rivals"][0]) == ("Ane", "Nerea")
    assert data["totals"]["wins"]["best"] == 1


def test_nobody_gets_anothers_export(full_room, host, rival, browser_of, client):
    play(begin(host), WIN)
    for player, text in ((host, "mine"), (rival, "theirs")):
        Message.objects.create(room=full_room, player=player, text=text)
    data = browser_of(rival).get(f"/profile/export/?player={host.pk}").json()
    assert (data["matches"], [said["text"] for said in data["chat"]]) == ([], ["theirs"])
    assert client.get("/profile/export/").status_code == 302


def test_exports_are_limited(host, browser_of):
    browser = browser_of(host)
    assert [browser.get("/profile/export/").status_code for _ in range(11)] == [200] * 10 + [429]


def test_looking_at_the_deletion_page_deletes_nothing(host, browser_of):
    assert "Delete for good" in browser_of(host).get("/profile/delete/").text
    assert Player.objects.filter(pk=host.pk).exists()


def test_deleting_removes_the_player_and_keeps_the_others_history(host, rival, partner, browser_of):
    shared = play(begin(host, rival, partner), WIN)
    Share.objects.create(match_id=shared.match_id, creator=host)
    play(begin(host), WIN)
    membership.play_computer(host, Setup())
    before, browser, other_device = totals_of(rival), browser_of(host), browser_of(host)

    assert "Nothing is stored" in browser.post("/profile/delete/", follow=True).text
    assert other_device.get("/profile/").context["player"] is None
    assert (Match.objects.get().pk, Share.objects.count()) == (shared.match_id, 0)
    hand = Hand.objects.get()
    assert hand.dealt_to == [FORMER_PLAYER, rival.pk, partner.pk, None]
    assert host.pk not in [author.get("player") for author in hand.authors]
    page = browser_of(rival).get("/stats/").text
    assert ("A former player" in page, "Ane" in page, totals_of(rival)) == (True, False, before)
    assert statistics() == rebuilt()


@pytest.mark.parametrize("so_far", [CUT, QUIET])
def test_the_others_finish_a_match_whose_host_is_deleted(playing_room, host, partner, browser_of, so_far):
    table = play(store.load(playing_room.match_id), so_far)
    browser_of(host).post("/profile/delete/")

    table = store.load(table.match_id)
    play(table, WIN) if table.hand.over else go_on(table, "0 ordago, 1 quiero")
    play(table, WIN)
    assert browser_of(partner).get(playing_room.get_absolute_url()).status_code == 200
    assert (totals_of(partner).wins.current, statistics()) == (1, rebuilt())
