"""A tournament's pages and forms, before the draw and after it."""

from mus_site.benchmark.steps import Case, get, post, send
from rooms.tournaments.formats.records import Format

ENTERING, DRAWN, LEAGUE = "/t/{entering}/", "/t/{drawn}/", "/t/{league}/"
ENTRIES, SETTINGS = ENTERING + "organise/", LEAGUE + "settings/"
FIXTURE, PLAYED, ROUND = (
    LEAGUE + "matches/{fixture}/",
    LEAGUE + "matches/{played}/",
    LEAGUE + "rounds/{round}/",
)
PAIR, NEW_PAIR = LEAGUE + "pairs/{pair}/", ENTERING + "pairs/{entering_pair}/"

_EMPTY = post(ENTRIES, do="remove-all", last="{last_pair}")
_PART = post(NEW_PAIR, do="part")
_REPORT = post(FIXTURE, by="second", do="save", games_a=3, games_b=1)
_WITHDRAW = post(PAIR, do="withdraw")
_SECOND_ORGANISER = post(SETTINGS, do="add-organiser")
_TO_TABLE = post(FIXTURE, do="table")
_WAIT_ONLINE = (
    _TO_TABLE,
    post(FIXTURE, by="second", do="table"),
    send("{fixture_room}", "ready", ready=True),
    send("{fixture_room}", "ready", by="second", ready=True),
    send("{fixture_room}", "tell_waiting"),
)


def _in_play(kind: Format) -> list[Case]:
    home = f"/t/{{{kind}}}/"
    return [
        Case(f"{kind}/page", get(home, by="second")),
        Case(f"{kind}/organise", get(home + "organise/")),
        Case(f"{kind}/matches", get(home + "matches/", by=None)),
        Case(f"{kind}/television", get(home + "tv/", by=None)),
        Case(f"{kind}/save", post(f"{home}matches/{{{kind}_open}}/", do="save", games_a=3, games_b=1)),
    ]


CASES = [
    Case("entries/index", get("/tournaments/")),
    Case("entries/found", post("/tournaments/", tournament_name="San Fermín")),
    Case("entries/page", get(ENTERING, by="second")),
    Case("entries/organise", get(ENTRIES)),
    Case("entries/form", get(ENTERING + "enter/", by=None)),
    Case("entries/sign-up", post(ENTERING + "enter/", by=None, do="enter", name="Maite", partner="Patxi")),
    Case("entries/member-signs-up", post(ENTERING + "enter/", by="not_entered", do="member")),
    Case("entries/tick", post(ENTRIES, do="tick", member="{ticked}")),
    Case("entries/remove-all", _EMPTY),
    Case("entries/paste", _EMPTY, post(ENTRIES, status=200, do="paste", pairs="{list}")),
    Case(
        "entries/add-list",
        _EMPTY,
        post(ENTRIES, do="add", line="{lines}", take="{lines}", first="{firsts}", second="{seconds}"),
    ),
    Case("entries/pair", get(NEW_PAIR)),
    Case("entries/part", _PART),
    Case("entries/join-up", _PART, post(NEW_PAIR, do="join-up", entrant="{parted}")),
    Case("entries/add-partner", _PART, post(NEW_PAIR, do="add-partner", name="Maite")),
    Case("entries/draw-partners", _PART, post(ENTRIES, do="draw-partners")),
    Case("entries/remove", post(NEW_PAIR, do="remove")),
    Case("entries/leave", post(NEW_PAIR, by="second", do="leave")),
    Case("entries/format", post(ENTERING + "settings/", do="plan", format="groups")),
    Case("entries/settings", get(ENTERING + "settings/")),
    Case("entries/draw", post(ENTRIES, do="draw")),
    Case("entries/undo-draw", post(DRAWN + "organise/", do="undo-draw", undone=0)),
    Case("entries/late", post(DRAWN + "organise/", do="add", line=1, take=0, first="Maite", second="Patxi")),
    *(case for kind in Format for case in _in_play(kind)),
    Case("league/visitor", get(LEAGUE, by=None)),
    Case("league/news", get(LEAGUE + "news/", htmx=True, status=204)),
    Case("league/pairs", get(LEAGUE + "pairs/", by=None)),
    Case("league/log", get(LEAGUE + "log/", by=None)),
    Case("league/results-csv", get(LEAGUE + "results.csv", by=None)),
    Case("league/standings-csv", get(LEAGUE + "standings.csv", by=None)),
    Case("league/fixture", get(FIXTURE)),
    Case("league/report", _REPORT),
    Case("league/confirm", _REPORT, post(FIXTURE, by="rival", do="save", games_a=3, games_b=1)),
    Case("league/clear", post(PLAYED, do="clear", seen="{seen}")),
    Case("league/walkover", post(FIXTURE, do="walkover", winner="{pair}")),
    Case("league/both-absent", post(FIXTURE, do="both-absent")),
    Case("league/move", post(FIXTURE, do="move", starts_at="{tomorrow}")),
    Case("league/keep-score", post(FIXTURE, do="keep-score")),
    Case("league/go-to-table", _TO_TABLE),
    Case("league/table", _TO_TABLE, get("/r/{fixture_room}/")),
    Case("league/ready", *_WAIT_ONLINE[:3]),
    Case("league/tell-waiting", *_WAIT_ONLINE),
    Case("league/turn-down", *_WAIT_ONLINE, post(FIXTURE, do="turn-down", winner="{pair}")),
    Case("league/leave-waiting", *_WAIT_ONLINE, post(FIXTURE, do="leave-waiting", winner="{pair}")),
    Case("league/start-grace", *_WAIT_ONLINE, post(FIXTURE, do="start-grace")),
    Case("league/round", get(ROUND)),
    Case("league/print", get(ROUND + "print/")),
    Case("league/times", post(ROUND, do="times", starts_at="{tomorrow}", every_days=7)),
    Case("league/close-round", post(ROUND, do="times", deadline="{day}T00:00"), post(ROUND, do="close")),
    Case("league/pair", get(PAIR)),
    Case("league/rename", post(PAIR, do="rename", entrant="{entrant}", name="Maite")),
    Case("league/rename-team", post(PAIR, do="rename-team", name="Los Duples")),
    Case("league/substitute", post(PAIR, do="substitute", entrant="{entrant}", name="Maite")),
    Case("league/replace-pair-link", post(PAIR, do="replace-link", secret="{pair_link}")),
    Case("league/not-me", post(PAIR, by="second", do="not-me")),
    Case("league/withdraw", _WITHDRAW),
    Case("league/reinstate", _WITHDRAW, post(PAIR, do="reinstate")),
    Case("league/pair-link", get("/t/pair/{pair_link}/", by=None)),
    Case("league/take-name", post("/t/pair/{pair_link}/", by=None, entrant="{entrant}")),
    Case("league/organiser-link", get("/t/organiser/{organiser_link}/", by=None)),
    Case("league/become-organiser", post("/t/organiser/{organiser_link}/", by=None)),
    Case("league/settings", get(SETTINGS)),
    Case("league/rename-tournament", post(SETTINGS, do="rename", tournament_name="San Fermín")),
    Case("league/options", post(SETTINGS, do="options", grace_minutes=30)),
    Case("league/add-organiser", _SECOND_ORGANISER),
    Case("league/remove-organiser", _SECOND_ORGANISER, post(SETTINGS, do="remove-organiser")),
    Case("league/replace-link", post(SETTINGS, do="replace-link", secret="{organiser_link}")),
    Case("league/replace-public-link", post(SETTINGS, do="replace-public-link", code="{league}")),
    Case("league/delete", post(SETTINGS, do="delete")),
    Case("league/tables-form", get(SETTINGS + "tables/")),
    Case("league/tables", post(SETTINGS + "tables/", do="tables", table_count=4)),
    Case("league/terms-form", get(SETTINGS + "terms/")),
    Case("league/terms", post(SETTINGS + "terms/", do="terms", target=30)),
    Case("league/final-terms", post(SETTINGS + "final/", do="terms", target=30)),
]
