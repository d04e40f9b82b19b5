"""Passkeys, with Chromium's virtual authenticator; pairing; and the face on joining."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.sweep


class Keychain:
    """A browser's own authenticator, whose owner always agrees."""

    def __init__(self, visitor, passkeys=()):
        self._browser = visitor.page.context.new_cdp_session(visitor.page)
        self._browser.send("WebAuthn.enable")
        abilities = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
        options = {"protocol": "ctap2", "transport": "internal", **abilities}
        self._id = self._browser.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for passkey in passkeys:
            self._browser.send("WebAuthn.addCredential", {**self._id, "credential": passkey})

    @property
    def passkeys(self):
        return self._browser.send("WebAuthn.getCredentials", self._id)["credentials"]


@pytest.fixture
def site(server):
    """Passkeys need a name, not a number."""
    return f"http://localhost:{server.port}"


def founder(visit, site):
    ane = visit(f"{site}/clubs/")
    ane.page.fill("[name=club_name]", "Los del fondo")
    ane.page.fill("[name=name]", "Ane")
    ane.hook("create-club").click()
    expect(ane.hook("keep-access")).to_be_visible()
    return ane


def tries_passkey(visit, site, passkeys):
    phone = visit(site)
    keychain = Keychain(phone, passkeys)
    phone.hook("played-before").click()
    phone.hook("use-passkey").click()
    return phone, keychain


def expect_refusal(visitor, words):
    expect(visitor.page.get_by_role("alert")).to_contain_text(words)
    visitor.errors[:] = [error for error in visitor.errors if "status of 40" not in error]
    visitor.page.goto(f"{visitor.origin}/profile/")
    expect(visitor.hook("export")).to_have_count(0)


def test_the_only_admin_loses_her_phone_and_comes_back_with_her_passkey(visit, site):
    lost = founder(visit, site)
    club, keychain = lost.page.url, Keychain(lost)
    assert lost.barriers() == []
    lost.hook("create-passkey").click()
    expect(lost.hook("passkey-made")).to_be_visible()
    assert (lost.page.url, lost.hook("keep-access").count()) == (club, 0)

    new, keychain = tries_passkey(visit, site, keychain.passkeys)
    expect(new.page.locator("[name=name]")).to_have_value("Ane")
    new.hook("create-passkey").click()
    expect(new.page.locator("#toasts")).to_contain_text("already has your passkey")
    assert (new.barriers(), new.clipped()) == ([], [])
    new.hook("remove-passkey").click()
    expect(new.hook("passkey")).to_have_count(0)
    new.page.goto(club)
    expect(new.hook("keep-access")).to_be_visible()  # As only an admin is.

    expect_refusal(tries_passkey(visit, site, keychain.passkeys)[0], "not accepted")
    elsewhere, _ = tries_passkey(visit, site, [one | {"rpId": "example.org"} for one in keychain.passkeys])
    expect(elsewhere.page.locator("#toasts")).to_contain_text("No passkey was used")


def test_a_code_pairs_one_device_once_it_is_confirmed(visit, site):
    ane = founder(visit, site)
    ane.page.goto(f"{site}/profile/")
    ane.hook("pair-device").click()
    code = ane.hook("pairing-code").inner_text()
    assert (ane.barriers(), ane.clipped()) == ([], [])

    laptop = visit(site)
    laptop.hook("code-input").fill(code)
    laptop.page.keyboard.press("Enter")
    expect(ane.hook("pairing-number")).to_have_text(laptop.hook("pairing-number").inner_text())
    late = visit(f"{site}/pair/{code.replace(' ', '')}/")
    late.hook("confirm").click()
    expect_refusal(late, "has been used")

    ane.hook("confirm").click()
    laptop.hook("use-link").click()
    expect(laptop.page.locator("[name=name]")).to_have_value("Ane")


def test_a_face_is_picked_by_keyboard_on_joining(visit, site):
    jon = visit(founder(visit, site).page.url)
    jon.page.fill("[name=name]", "Jon")
    for key in ("Tab", "ArrowRight", "ArrowRight", "ArrowRight"):
        jon.page.keyboard.press(key)
    assert (jon.barriers(), jon.clipped()) == ([], [])
    jon.page.keyboard.press("Enter")
    expect(jon.hook("open-table")).to_be_visible()
    jon.page.goto(f"{site}/profile/")
    expect(jon.page.locator("[name=face]:checked")).to_have_value("3")
