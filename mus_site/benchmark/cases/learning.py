"""The guide, the drills, the coach and the daily game."""

from mus_site.benchmark.steps import Case, get, post

_DRILLS = ("lance", "count", "sena", "quiero", "cut", "discard", "bet", "answer", "endgame")
_RETRY = "/matches/{match}/hands/{hand}/try/{event}/"

CASES = [
    Case("learn/rules", get("/rules/")),
    Case("learn/drills", get("/drills/")),
    *(Case(f"learn/drill-{name}", get(f"/drills/{name}/?deal={{deal}}")) for name in _DRILLS),
    Case("learn/drill-marked", get("/drills/cut/?deal={deal}"), get("/drills/cut/?deal={deal}&call=mus")),
    Case("learn/odds-empty", get("/odds/")),
    Case("learn/odds", get("/odds/?cards={cards}")),
    Case("learn/lesson", post("/learn/")),
    Case("learn/after-lesson", post("/learn/play/", htmx=True, status=200)),
    Case("learn/hint", post("/matches/{solo_match}/hint/", by="solo", status=200, prompt="{solo_prompt}")),
    Case("match/review", get("/matches/{match}/")),
    Case("match/unreviewed", get("/matches/{unreviewed}/")),
    Case("match/reviewing", get("/matches/{unreviewed}/progress/?from=1", htmx=True)),
    Case("match/download", get("/matches/{match}/hands.jsonl")),
    Case("match/replay", get("/matches/{match}/hands/1/")),
    Case("match/retry", get(_RETRY)),
    Case("match/retry-marked", get(_RETRY + "answer/?call={another_call}")),
    Case("match/share", post("/matches/{match}/links/1/")),
    Case("match/revoke", post("/matches/{match}/links/0/revoke/")),
    Case("match/shared", get("/s/{share}/", by=None)),
    Case("match/shared-hand", get("/s/{share}/1/", by=None)),
    Case("mistakes/page", get("/mistakes/")),
    Case("mistakes/one", get("/mistakes/{mistake}/")),
    Case("mistakes/answer", post("/mistakes/{mistake}/answer/", call="{another_call}")),
    Case("daily/today", get("/daily/")),
    Case("daily/day", get("/daily/{day}/")),
    Case("daily/result", get("/daily/games/{daily_match}/")),
    Case("daily/news", get("/daily/games/{daily_match}/news/", htmx=True)),
    Case("daily/play", post("/daily/play/")),
    Case("daily/practise", post("/daily/{day}/practice/")),
]
