"""What `mus deploy` wrote, in Debian's Caddy and coturn, for browsers on two other networks."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.calls import all_hear_each_other, arriving, with_microphone
from tests.browser.test_clubs import found, join
from tests.browser.visitor import gather, play_to_the_end
from tests.operations.deployed import DOMAIN, HOMES, SERVER, Deployed
from tests.programs import require

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Deployed(tmp_path_factory.mktemp("deployed")) as site:
        yield site
        assert "Traceback" not in site.log("mus")


@pytest.fixture
def visit(site):
    with site.browsers() as visit:
        yield visit


def talk(visit, site):
    ane, jon = gather(with_microphone(visit, consenting=False), site, ["Ane", "Jon"])
    for person in (ane, jon):
        person.hook("voice-join").click()
    all_hear_each_other({"Ane": ane, "Jon": jon})
    return ane, jon


def test_caddy_gets_a_certificate_from_pebble_and_a_browser_plays_a_match_over_https(site, visit):
    player, sockets = visit(f"http://{DOMAIN}/"), []
    player.page.on("websocket", lambda socket: sockets.append(socket.url))
    assert player.page.url.startswith(f"{site.url}/")
    assert player.page.reload().security_details()["issuer"].startswith("Pebble Intermediate CA")
    player.choose(length="game")
    player.hook("play-computer").click()
    player.turn()
    play_to_the_end([player])
    assert {url.split("/r/")[0] for url in sockets} == {f"wss://{DOMAIN}"}
    assert player.errors == []


def test_two_browsers_that_cannot_reach_each_other_hear_each_other_through_coturn(site, visit):
    for home, other in zip(site.homes, reversed(HOMES), strict=True):
        # curl's code for no answer at all. A machine that it reached would refuse the call, which is 7.
        assert home.attempt("curl", "--noproxy", "*", "--max-time", 1, f"http://{other}/").returncode == 28
    ane, jon = talk(visit, site)
    assert arriving(ane)["Jon"]["route"] == arriving(jon)["Ane"]["route"] == "relay"


def test_behind_nat_a_call_passes_although_the_relays_own_address_is_private(site, visit):
    """Nothing holds the public address, so this is a NAT that passes nothing back from inside."""
    settings = site.files / "turnserver.conf"
    usual = settings.read_text()
    site.server.ip("address add 10.0.0.5/32 dev lo")
    settings.unlink()
    assert site.run("deploy", DOMAIN, "--write-to", site.files, "--nat", "192.0.2.1/10.0.0.5").returncode == 0
    site.edit("turnserver.conf", "no-cli\n", f"no-cli\nuserdb={site.folder / 'turndb'}\n")
    site.stop("mus-relay")
    site.start("mus-relay")
    try:
        ane, _jon = talk(visit, site)
        assert " 192.0.2.1 " in ane.page.evaluate("connections.at(-1).remoteDescription.sdp")
    finally:
        site.stop("mus-relay")
        site.server.ip("address delete 10.0.0.5/32 dev lo")
        settings.write_text(usual)
        site.start("mus-relay")


def test_the_relay_refuses_private_and_loopback_peers_and_a_wrong_secret(site):
    def answer(peer, secret):
        client = [require("turnutils_uclient"), "-W", secret, "-e", peer, "-n", 1, "-c", "-m", 1, SERVER]
        return site.homes[0].attempt(*client).stdout

    secret = re.search(r"MUS_TURN_SECRET=(.+)", (site.files / "mus.env").read_text())[1]
    for peer in ("127.0.0.1", "10.0.0.1", "100.64.0.1", "169.254.0.1", "172.16.0.1", "192.168.0.1"):
        assert "error 403" in answer(peer, secret), peer
    assert "Cannot complete Allocation" in answer(SERVER, "another secret")


def test_after_the_data_folder_is_lost_and_restored_the_same_browsers_are_in_the_same_club(site, visit):
    ane = found(visit, site)
    club = ane.page.url
    jon = join(visit, club, "Jon")
    for person in (ane, jon):
        person.page.goto("about:blank")
    site.back_up()
    assert site.stop("mus") == 0
    shutil.rmtree(site.data)

    [saved] = site.backups.iterdir()
    assert site.run("restore", saved).returncode == 0
    site.start("mus")
    for person, name in ((ane, "Ane"), (jon, "Jon")):
        person.page.goto(club)
        expect(person.hook("ranking").locator("[data-member] bdi")).to_have_text(["Ane", "Jon"])
        expect(person.hook("join-club")).to_have_count(0)
        person.page.goto(f"{site.url}/profile/")
        expect(person.page.locator("[name=name]")).to_have_value(name)
    expect(visit(club).hook("join-club")).to_be_visible()
