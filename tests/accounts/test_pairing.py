import re

import pytest

from accounts import links
from accounts.models import Player
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.limits import WRONG_PAIRING_CODES
from mus_site.personal_data.merge import merge
from tests.accounts.devices import browser, enter, let_in, let_pass, show_code, signed_in_as
from tests.scripts import WIN, begin, play

WAITING = "/sign-in/waiting/"
ANSWER = "/profile/pairing/answer/"


@pytest.fixture
def phone(host):
    return browser(host)


@pytest.fixture
def new(db):
    return browser()


def finish(client, **form):
    client.post(WAITING, form)
    return signed_in_as(client)


@pytest.mark.parametrize("typed", ["{}{}", " {} {} ", "{}-{}", "http://localhost/pair/{}{}/"])
def test_a_code_signs_in_only_once_it_is_confirmed(phone, new, host, typed):
    shown = show_code(phone)
    page = enter(new, typed.format(shown.code[:4], shown.code[4:]))
    assert (re.search(r"\bAne\b", page.text), finish(new)) == (None, None)
    for text in (page.text, phone.get("/profile/pairing/").text):
        assert f'"pairing-number">{shown.number}<' in text
    phone.post(ANSWER, {"approve": shown.pk})
    assert ("Ane" in new.get(WAITING).text, signed_in_as(new)) == (True, None)
    assert finish(new) == host


def test_opening_the_link_uses_nothing_up(phone, new):
    code = show_code(phone).code
    assert "no-store" in browser().get(f"/pair/{code}/")["Cache-Control"]
    assert [enter(new, code).status_code for _ in range(2)] == [200, 200]


def test_a_code_is_good_for_one_browser_once(phone, new, host):
    code, second = let_in(phone, new).code, browser()
    assert (enter(second, code).status_code, finish(second)) == (404, None)
    assert finish(new) == host
    assert (enter(second, code).status_code, new.post(WAITING).status_code) == (404, 403)


def test_a_code_lasts_ten_minutes(phone, new, monkeypatch):
    code = show_code(phone).code
    let_pass(monkeypatch, minutes=10)
    assert "has expired" in enter(new, code).text


@pytest.mark.parametrize("ending", ["no", "time", "new code", "new link", "deletion", "merge"])
def test_what_ends_a_pairing(phone, new, host, rival, monkeypatch, ending):
    let_in(phone, new)
    {
        "no": lambda: phone.post(ANSWER),
        "time": lambda: let_pass(monkeypatch, minutes=10),
        "new code": lambda: show_code(phone),
        "new link": lambda: phone.post("/profile/link/replace/"),
        "deletion": lambda: erase(host),
        "merge": lambda: merge(host, rival),
    }[ending]()
    assert ("was not let in" in new.get(WAITING).text, finish(new)) == (True, None)


def test_only_the_owner_confirms_and_only_the_request_that_they_saw(phone, new, rival):
    earlier, shown = show_code(phone), show_code(phone)
    phone.post(ANSWER, {"approve": shown.pk})
    enter(new, shown.code)
    phone.post(ANSWER, {"approve": earlier.pk})
    for stranger in (new, browser(rival)):
        stranger.post(ANSWER, {"approve": shown.pk})
    assert finish(new) is None


def test_guessing_is_limited(phone, new):
    code = show_code(phone).code
    wrong = f"{(int(code) + 1) % 10**8:08}"
    assert {enter(new, wrong).status_code for _ in range(WRONG_PAIRING_CODES.amount)} == {404}
    assert enter(browser(), code).status_code == 429


def test_a_code_typed_where_it_was_made_is_not_used_up(phone, new):
    code = show_code(phone).code
    assert ("is for your other device" in enter(phone, code).text, enter(new, code).status_code) == (
        True,
        200,
    )


def test_an_operator_has_no_code(phone, host):
    Player.objects.filter(pk=host.pk).update(is_staff=True)
    assert phone.post("/profile/pairing/").status_code == 403


def test_a_device_with_results_must_choose(phone, host, outsider):
    play(begin(outsider), WIN)
    laptop = browser(outsider)
    let_in(phone, laptop)
    assert finish(laptop) == outsider
    assert (finish(laptop, choice="combine"), host.match_results.count()) == (host, 1)


def test_switching_spares_a_player_who_is_on_a_paired_device(phone, new, host, rival):
    play(begin(host), WIN)
    let_in(phone, new)
    finish(new)
    new.post(f"/link/{links.create(rival)}/", {"choice": "switch"})
    assert (signed_in_as(new), signed_in_as(phone), host.match_results.count()) == (rival, host, 1)


def test_a_paired_device_can_be_signed_out(phone, new, host):
    let_in(phone, new)
    finish(new)
    assert 'data-test="sign-out-others"' in phone.get("/profile/").text
    phone.post("/profile/link/replace/")
    assert (signed_in_as(phone), signed_in_as(new)) == (host, None)


@pytest.mark.parametrize("typed", ["1234 567", "1234 56789"])
def test_a_code_with_a_digit_too_few_or_too_many_is_told_as_a_wrong_code(new, typed):
    assert "That code is wrong" in enter(new, typed).text
