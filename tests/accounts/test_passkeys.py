import json
import subprocess
import sys

import pytest

from accounts import passkeys
from accounts.models import Passkey, Player
from games.jobs import runner
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from rooms.maintenance import retention
from tests.accounts.authenticator import Authenticator, encoded
from tests.accounts.devices import browser, challenge, let_pass, make_passkey, signed_in_as, use_passkey
from tests.scripts import WIN, begin, play


@pytest.fixture
def phone(host):
    return browser(host)


@pytest.fixture
def device(phone):
    return make_passkey(phone)


@pytest.fixture
def new(db):
    return browser()


def is_refused(client, response):
    return (response.status_code, "not accepted" in response.text, signed_in_as(client)) == (403, True, None)


def test_a_passkey_signs_in_with_nothing_to_type(device, new, host):
    assert not challenge(new).get("allowCredentials")
    assert (use_passkey(new, device).url, signed_in_as(new)) == ("/profile/", host)
    page = new.get("/profile/").text
    assert all(words in page for words in ("iPhone · Safari", "Last used", "If Mus moves to another"))


def test_it_is_discoverable_and_a_device_makes_only_one(device, phone):
    options = phone.post("/profile/passkeys/options/").json()
    assert options["authenticatorSelection"]["residentKey"] == "required"
    assert [one["id"] for one in options["excludeCredentials"]] == [encoded(device.id)]


@pytest.mark.parametrize(
    "signing",
    [
        {"site": "example.org"},
        {"origin": "https://example.org"},
        {"origin": "http://localhost:81"},
        {"flags": 0},
    ],
)
def test_an_answer_for_another_site_or_with_nobody_present_is_refused(device, new, signing):
    assert is_refused(new, use_passkey(new, device, **signing))


def test_an_unknown_passkey_and_a_wrong_key_are_refused(device, new):
    forged = Authenticator()
    assert is_refused(new, use_passkey(new, forged))
    forged.id = device.id
    assert is_refused(new, use_passkey(new, forged))


@pytest.mark.parametrize("answer", ["", "[]", "{", '{"id": 1}', "\0", "[" * 5000], ids=range(6))
def test_nonsense_is_refused(phone, new, answer):
    challenge(new), challenge(phone)
    assert is_refused(new, new.post("/sign-in/passkey/", {"credential": answer}))
    assert phone.post("/profile/passkeys/", {"credential": answer}).status_code == 400


def test_an_answer_is_good_once_and_only_in_the_browser_that_asked(device, new, outsider):
    play(begin(outsider), WIN)
    laptop = browser(outsider)
    form = {"credential": device.get(challenge(laptop))}
    challenge(new)
    assert is_refused(new, new.post("/sign-in/passkey/", form))
    assert [laptop.post("/sign-in/passkey/", form).status_code for _ in range(2)] == [200, 403]


def test_a_challenge_expires(device, new, monkeypatch):
    form = {"credential": device.get(challenge(new))}
    let_pass(monkeypatch, minutes=10)
    assert is_refused(new, new.post("/sign-in/passkey/", form))


def test_a_copy_whose_count_is_behind_is_refused(device, new):
    assert use_passkey(browser(), device, count=5).status_code == 302
    assert is_refused(new, use_passkey(new, device, count=5))


def test_only_its_owner_removes_a_passkey_which_is_then_refused(device, phone, new, rival):
    form = {"passkey": Passkey.objects.get().pk}
    browser(rival).post("/profile/passkeys/remove/", form)
    assert Passkey.objects.exists()
    phone.post("/profile/passkeys/remove/", form)
    assert is_refused(new, use_passkey(new, device))


@pytest.mark.parametrize("ending", ["replace the link", "delete", "become an operator"])
def test_what_ends_a_passkey(device, phone, new, host, ending):
    match ending:
        case "replace the link":
            phone.post("/profile/link/replace/")
        case "delete":
            erase(host)
        case _:
            Player.objects.filter(pk=host.pk).update(is_staff=True)
    assert is_refused(new, use_passkey(new, device))


def test_a_passkey_follows_a_merge(device, new, host, rival):
    merge(host, rival)
    use_passkey(new, device)
    assert signed_in_as(new) == rival


@pytest.mark.parametrize("lapse", [None, "removed", "late"])
def test_a_device_with_results_chooses_while_the_passkey_holds(device, host, outsider, lapse, monkeypatch):
    play(begin(outsider), WIN)
    laptop = browser(outsider)
    assert 'data-test="combine"' in use_passkey(laptop, device).text
    if lapse == "removed":
        host.passkeys.all().delete()
    elif lapse:
        let_pass(monkeypatch, minutes=10)
    laptop.post("/sign-in/passkey/", {"choice": "combine"})
    assert (signed_in_as(laptop), host.match_results.count()) == ((outsider, 0) if lapse else (host, 1))


def test_switching_spares_a_player_who_has_a_passkey(device, outsider):
    play(begin(outsider), WIN)
    laptop = browser(outsider)
    own = make_passkey(laptop)
    assert "keep them apart<" in use_passkey(laptop, device).text
    laptop.post("/sign-in/passkey/", {"choice": "switch"})
    use_passkey(laptop, own)
    assert signed_in_as(laptop) == outsider


def test_a_passkey_made_for_another_site_or_already_known_is_not_saved(device, rival):
    other = browser(rival)
    for maker, site in ((Authenticator(), "example.org"), (device, "localhost")):
        answer = maker.create(other.post("/profile/passkeys/options/").json(), site=site)
        assert other.post("/profile/passkeys/", {"credential": answer}).status_code == 400
    assert not rival.passkeys.exists()


def test_at_a_new_address_a_passkey_says_where_it_works(device, host):
    assert "It works only at localhost." in browser(host, "mus.localhost").get("/profile/").text
    new = browser(host="mus.localhost")
    assert is_refused(new, use_passkey(new, device, site="mus.localhost", origin="http://mus.localhost"))


@pytest.mark.parametrize(
    ("address", "secure", "offered"),
    [
        ("localhost:8000", False, True),
        ("mus.example.org", True, True),
        ("mus.example.org", False, False),
        ("192.168.1.20", True, False),
        ("[::1]:8000", True, False),
    ],
)
def test_they_are_offered_only_where_they_work(db, address, secure, offered):
    client = browser(host=address)
    for page in ("/profile/", "/sign-in/"):
        assert ("data-passkey" in client.get(page, secure=secure).text) == offered
    assert client.post("/sign-in/passkey/options/", secure=secure).status_code == (200 if offered else 400)


def test_their_number_is_limited(phone):
    for _ in range(passkeys.PER_PLAYER):
        make_passkey(phone)
    assert "up to 20 passkeys" in phone.post("/profile/passkeys/options/").text


def test_the_export_lists_a_passkey_without_its_key(device, host):
    [listed] = json.loads(export_of(host))["access"]["passkeys"]
    assert set(listed) == {"site", "device", "created_at", "used_at"}


@pytest.mark.parametrize(("days", "kept"), [(60, True), (401, False)])
def test_an_idle_visitor_with_a_passkey_is_kept_as_long_as_a_cookie(device, host, monkeypatch, days, kept):
    let_pass(monkeypatch, days=days)
    runner.finish(retention.enqueue_cleanup())
    assert Player.objects.filter(pk=host.pk).exists() == kept


def test_starting_does_not_load_the_library():
    start = "import django, sys; django.setup(); import mus_site.urls; print('webauthn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", start], text=True) == "False\n"
