import pytest
from limits import RateLimitItemPerMinute

from games.runtime.workers import BusyError
from rooms.common import rates
from rooms.common.refusals import Reason, RefusedError
from rooms.learn.views import practice

pytestmark = pytest.mark.django_db


def test_a_refusal_has_its_reasons_status_and_words_alone_have_400():
    gone, slip = RefusedError(Reason("%(what)s is gone.", 410), what="100%"), RefusedError("No.")
    assert (gone.message, gone.status, slip.message, slip.status) == ("100% is gone.", 410, "No.", 400)


@pytest.mark.parametrize(
    ("address", "status", "way_out", "takes_a_code"),
    [
        ("/r/ACDEFG/", 404, "Go to the home page", True),
        ("/c/ACDEFG/", 404, "Go to the home page", True),
        ("/t/nothing/", 404, "Go to the home page", False),
        ("/daily/2026-13-45/", 404, "Go to today’s game", False),
        ("/odds/?seat=%25s", 400, "Go to the home page", False),
    ],
)
def test_each_app_shows_a_refusal_on_its_own_private_page(client, address, status, way_out, takes_a_code):
    page = client.get(address)
    assert (page.status_code, way_out in page.text) == (status, True)
    assert ('data-test="code-input"' in page.text) is takes_a_code
    assert (page["X-Robots-Tag"], "no-store" in page["Cache-Control"]) == ("noindex", True)
    assert client.get(address, headers={"hx-request": "true"})["HX-Refresh"] == "true"


def test_a_busy_worker_is_explained(client, monkeypatch):
    def busy(*_):
        raise BusyError

    monkeypatch.setattr(practice, "odds_of", busy)
    page = client.get("/odds/?cards=12o 12c 1e 1b")
    assert (page.status_code, "The server is busy." in page.text) == (503, True)


def test_a_request_is_charged_to_its_address(rf):
    once = RateLimitItemPerMinute(1, namespace="once")
    rates.charge(once, rf.get("/", REMOTE_ADDR="192.0.2.1"))
    rates.charge(once, rf.get("/", REMOTE_ADDR="192.0.2.2"))
    with pytest.raises(RefusedError) as refused:
        rates.charge(once, rf.get("/other/", REMOTE_ADDR="192.0.2.1"))
    assert refused.value.status == 429
