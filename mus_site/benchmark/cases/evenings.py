"""An evening's pages and forms."""

from mus_site.benchmark.steps import Case, get, poll, post

EVENINGS = "/c/{club}/evenings/"
EVENING = EVENINGS + "{evening}/"
TONIGHT, NEXT_WEEK = EVENING + "{tonight}/", EVENING + "{next_week}/"
_RESULT = post(TONIGHT + "result/", table="{evening_table}", games_a=3, games_b=1)

CASES = [
    Case("evening/page", get(EVENING)),
    Case("evening/tonight", get(TONIGHT)),
    Case("evening/next-week", get(NEXT_WEEK)),
    Case("evening/no-news", get(TONIGHT), poll(TONIGHT + "news/", status=200), poll(TONIGHT + "news/")),
    Case(
        "evening/news", get(TONIGHT, by="second"), _RESULT, poll(TONIGHT + "news/", by="second", status=200)
    ),
    Case("evening/club-news", get(EVENINGS + "news/", htmx=True)),
    Case("evening/answer", post(NEXT_WEEK + "answer/", htmx=True, status=200, going="yes")),
    Case("evening/roll", get(TONIGHT + "seat/")),
    Case("evening/seat", post(TONIGHT + "seat/", after=2)),
    Case("evening/seat-balanced", post(TONIGHT + "seat/", after=2, balanced="")),
    Case("evening/seat-by-hand", post(TONIGHT + "seat/", after=2, by_hand="", member="{members}")),
    Case("evening/result", _RESULT),
    Case("evening/plan-form", get(EVENINGS + "new/")),
    Case("evening/plan", post(EVENINGS + "new/", starts_at="{tomorrow}")),
    Case("evening/change-form", get(EVENING + "change/")),
    Case("evening/change", post(EVENING + "change/", starts_at="{in_eight_days}", weekly="on")),
    Case("evening/move", post(NEXT_WEEK + "move/", starts_at="{in_eight_days}")),
    Case("evening/skip", post(NEXT_WEEK + "skip/")),
    Case("evening/cancel", post(EVENING + "cancel/")),
    Case("evening/calendar", get("/calendar/")),
    Case("evening/feed", get("/calendar/{feed}.ics", by=None)),
]
