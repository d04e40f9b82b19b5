"""The home page, a player's own pages, and their ways in."""

from games.jobs import runner
from mus_site.benchmark.steps import Case, Facts, get, poll, post
from mus_site.personal_data.merge import merging

_SHOW_CODE = post("/profile/pairing/")
_ENTER_CODE = post("/sign-in/code/", by=None, code="{pairing_code}")
_APPROVE = post("/profile/pairing/answer/", approve="{pairing}")


def _begin_combining(facts: Facts) -> None:
    runner.enqueue(merging, "benchmark", subject=facts["me"])


CASES = [
    Case("home/new", get("/", by=None)),
    Case("home/busy", get("/")),
    Case("home/no-news", get("/"), poll("/")),
    Case("home/news", get("/?revision=old", htmx=True)),
    Case("home/setup", post("/setup/", htmx=True, status=200, level="hard")),
    Case("home/code", post("/join/", code="{club}")),
    Case("site/language", post("/language/", language="eu", next="/")),
    Case("site/sitemap", get("/sitemap.xml", by=None)),
    Case("site/robots", get("/robots.txt", by=None)),
    Case("site/manifest", get("/manifest.webmanifest")),
    Case("site/service-worker", get("/service-worker.js")),
    Case("site/offline", get("/offline/")),
    Case("site/release", get("/release")),
    Case("site/health", get("/healthz", by=None)),
    Case("site/not-found", get("/r/AAAAAA/", status=404)),
    Case("site/job", _begin_combining, get("/jobs/{job}/", htmx=True)),
    Case("score/page", get("/score/")),
    Case("score/sent", get("/clubs/sent/{key}/")),
    Case("score/to-club", get("/clubs/send/?club&key={key}&name_a=Ane&name_b=Jon&games_a=3&games_b=1")),
    Case(
        "score/to-fixture", get("/clubs/send/?key={key}&name_a={name_a}&name_b={name_b}&games_a=3&games_b=1")
    ),
    Case("stats/overview", get("/stats/")),
    Case("stats/partners", get("/stats/partners/")),
    Case("stats/rivals", get("/stats/rivals/")),
    Case("stats/achievements", get("/achievements/")),
    Case("profile/page", get("/profile/")),
    Case("profile/with-link", post("/profile/link/", by="second"), get("/profile/", by="second")),
    Case("profile/save", post("/profile/", name="Maite")),
    Case("profile/preferences", post("/preferences/", htmx=True, status=204, sounds="off")),
    Case("profile/partner", post("/preferences/partner/", htmx=True, status=204, partner=1)),
    Case("profile/hide-address", post("/preferences/address/", status=204, hide_address="true")),
    Case("profile/time-zone", post("/profile/time-zone/", status=204, zone="Europe/Madrid")),
    Case("profile/not-now", post("/profile/not-now/club/")),
    Case("profile/combining", _begin_combining, get("/profile/combining/")),
    Case("profile/export", get("/profile/export/")),
    Case("profile/delete-page", get("/profile/delete/")),
    Case("profile/delete", post("/profile/delete/")),
    Case("sign-in/page", get("/sign-in/", by=None)),
    Case("sign-in/create-link", post("/profile/link/", by="second")),
    Case("sign-in/replace-link", post("/profile/link/replace/")),
    Case("sign-in/open-link", get("/link/{secret}/", by="second")),
    Case("sign-in/use-link", post("/link/{secret}/", by=None)),
    Case("sign-in/combine", post("/link/{secret}/", by="solo", choice="combine")),
    Case("sign-in/paste-link", post("/link/", by=None, status=200, code="/link/{secret}/")),
    Case("sign-in/passkey", get("/sign-in/passkey/", by=None)),
    Case("sign-in/passkey-options", post("/sign-in/passkey/options/", by=None, status=200)),
    Case("sign-in/new-passkey-options", post("/profile/passkeys/options/", status=200)),
    Case("sign-in/remove-passkey", post("/profile/passkeys/remove/", passkey=1)),
    Case("sign-in/new-code", _SHOW_CODE),
    Case("sign-in/show-code", _SHOW_CODE, get("/profile/pairing/")),
    Case("sign-in/scan-code", _SHOW_CODE, get("/pair/{pairing_code}/", by=None)),
    Case("sign-in/enter-code", _SHOW_CODE, _ENTER_CODE),
    Case("sign-in/approve", _SHOW_CODE, _ENTER_CODE, _APPROVE),
    Case("sign-in/let-in", _SHOW_CODE, _ENTER_CODE, _APPROVE, post("/sign-in/waiting/", by=None)),
    Case("voice/test", get("/voice/")),
    Case("voice/relay", post("/voice/relay/", status=200)),
    Case("notifications/page", get("/notifications/")),
    Case("notifications/choose", post("/notifications/", kinds=["evenings", "fixtures"])),
    Case("notifications/looking", post("/notifications/looking/", status=204, page="/", in_view="true")),
]
