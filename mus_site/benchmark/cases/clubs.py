"""A club's pages and forms."""

from typing import Any

from mus_site.benchmark.steps import Case, get, poll, post

CLUB = "/c/{club}/"
_FOUR: dict[str, Any] = {slot: f"{{{slot}}}" for slot in ("a1", "a2", "b1", "b2")}
_RESULT = post(CLUB + "results/new/", **_FOUR, games_a=3, games_b=1, played_on="{today}", sure="")
_VOID = post(CLUB + "results/{oldest}/void/", sure="")
_ASK = post(CLUB + "join/", by="stranger", name="{phoneless_name}", claim="")
_ASK_FOR_ADMIN = post(CLUB + "join/", by="stranger", name="{my_name}", claim="")
_REMOVE = post(CLUB + "members/{member}/remove/")
_CLOSE = post(CLUB + "settings/close/")

CASES = [
    Case("club/index", get("/clubs/")),
    Case("club/mine", get("/clubs/mine/", status=302)),
    Case("club/found", post("/clubs/", club_name="Los del jueves", name="Maite")),
    Case("club/page", get(CLUB)),
    Case("club/no-news", get(CLUB), poll(CLUB + "news/")),
    Case("club/news", get(CLUB, by="second"), _RESULT, poll(CLUB + "news/", by="second", status=200)),
    Case("club/recount", get(CLUB, by="second"), _VOID, poll(CLUB + "news/", by="second", status=200)),
    Case("club/mark-read", post(CLUB + "news/read/")),
    Case("club/invitation", get(CLUB, by=None)),
    Case("club/join", post(CLUB + "join/", by=None, name="Maite")),
    Case("club/leave", post(CLUB + "leave/", by="second")),
    Case("club/ask-for-name", _ASK),
    Case("club/withdraw-request", _ASK, post(CLUB + "withdraw/", by="stranger")),
    Case("club/answer-request", _ASK, post(CLUB + "claims/{claim}/", approve="")),
    Case("club/vouch", _ASK_FOR_ADMIN, post(CLUB + "claims/{claim}/approve/", by="second")),
    Case("club/ask-when-closed", _CLOSE, post(CLUB + "closed/", by="stranger", name="{my_name}")),
    Case("club/open-table", post(CLUB + "tables/", by="second")),
    Case("club/go-to-table", post(CLUB + "tables/{club_room}/", by="second")),
    Case("club/table-invitation", get("/r/{club_room}/club/", by="stranger")),
    Case("club/join-at-table", post("/r/{club_room}/club/", by="stranger", name="Maite")),
    Case("club/ranking", get(CLUB + "ranking/")),
    Case("club/ranking-csv", get(CLUB + "ranking.csv")),
    Case("club/pairs", get(CLUB + "pairs/")),
    Case("club/seasons", get(CLUB + "seasons/")),
    Case("club/new-season", post(CLUB + "seasons/new/", after=1)),
    Case("club/results", get(CLUB + "results/")),
    Case("club/results-csv", get(CLUB + "results.csv")),
    Case("club/result-form", get(CLUB + "results/new/")),
    Case("club/add-result", _RESULT),
    Case("club/correction-form", get(CLUB + "results/{oldest}/")),
    Case(
        "club/correct",
        post(
            CLUB + "results/{oldest}/",
            **_FOUR,
            games_a=0,
            games_b=2,
            played_on="{oldest_day}",
            version=0,
            sure="",
        ),
    ),
    Case("club/void", _VOID),
    Case("club/members", get(CLUB + "members/")),
    Case("club/add-name", post(CLUB + "members/", new_name="Maite")),
    Case("club/member", get(CLUB + "members/{member}/")),
    Case("club/rename-member", post(CLUB + "members/{member}/", name="Maite")),
    Case("club/make-admin", post(CLUB + "members/{member}/admin/")),
    Case("club/second-admin", post(CLUB + "members/second-admin/", member="{member}")),
    Case("club/remove", _REMOVE),
    Case("club/let-back", _REMOVE, post(CLUB + "members/{member}/let-back/")),
    Case(
        "club/claim-name",
        post(CLUB + "join/", by="stranger", name="Maite"),
        post(CLUB + "members/{phoneless}/claim/", by="stranger"),
    ),
    Case("club/make-link", post(CLUB + "members/{phoneless}/link/")),
    Case("club/open-link", get("/link/member/{member_link}/", by=None)),
    Case("club/use-link", post("/link/member/{member_link}/", by=None)),
    Case("club/settings", get(CLUB + "settings/")),
    Case("club/rename", post(CLUB + "settings/", club_name="Los del jueves")),
    Case("club/terms", post(CLUB + "settings/terms/", target=30)),
    Case("club/replace-link", post(CLUB + "settings/link/")),
    Case("club/close", _CLOSE),
]
