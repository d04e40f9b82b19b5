"""The options of `mus loadtest`. The command makes a flag of each field."""

from typing import Annotated, NamedTuple

from msgspec import Struct


class Help(NamedTuple):
    meaning: str
    metavar: str | None = None
    #: 0 or 1.
    least: int = 0


class QuietPlan(Struct, frozen=True):
    tables: Annotated[int, Help("each calls every 3 s", least=1)] = 250
    seconds: Annotated[int, Help("of play, and again of relay", least=1)] = 30
    computers: Annotated[bool, Help("seat one person and three Hard computers, not four people")] = False
    processes: Annotated[int, Help("servers to spread each table over; needs REDIS_URL", least=1)] = 1
    churn: Annotated[int, Help("connections that come and go before memory is read again")] = 0
    seed: Annotated[int, Help("for the people's choices and timing, but not the deals")] = 0
    flush_ms: Annotated[int, Help("a slow disk: each commit to SQLite takes so much longer", "MS")] = 0
    give_up: Annotated[int, Help("on pages not yet in, and on a case's work", "SECONDS", least=1)] = 600


class Plan(QuietPlan, frozen=True):
    """Adds the cases. One whose option is 0 or False is left out."""

    hints: Annotated[int, Help("each takes a hint a second", "PLAYERS")] = 0
    replays: Annotated[int, Help("each opens a replay a second", "PLAYERS")] = 0
    odds: Annotated[int, Help("each asks for a hand's odds every second", "VISITORS")] = 0
    drills: Annotated[int, Help("each opens a drill a second", "VISITORS")] = 0
    exports: Annotated[int, Help("each downloads their data as often as is allowed", "PLAYERS")] = 0
    rematches: Annotated[int, Help("a room that has had so many is reloaded every second", "MATCHES")] = 0
    repeats: Annotated[int, Help("stale copies follow each call", "COPIES")] = 0
    draw: Annotated[int, Help("tournaments of so many are drawn, in each format", "PAIRS")] = 0
    round: Annotated[int, Help("so many start a tournament's round online at once, and play it", "PAIRS")] = 0
    early: Annotated[int, Help("the same, but they wait in their rooms for its time", "PAIRS")] = 0
    crowd: Annotated[int, Help("further pages connect at once", "PAGES")] = 0
    frozen_redis: Annotated[bool, Help("use the test's own Redis throughout, and SIGSTOP it")] = False
    rebuild: Annotated[bool, Help("run rebuild_stats, with a player who has --matches")] = False
    merge: Annotated[bool, Help("combine that player with another")] = False
    delete: Annotated[bool, Help("delete that player")] = False
    restart: Annotated[bool, Help("SIGTERM the servers and restart them, with a 15 s turn clock")] = False
    crash: Annotated[bool, Help("the same with SIGKILL")] = False
    matches: Annotated[int, Help("in that player's history", least=1)] = 5000
    followers: Annotated[int, Help("of such a round, besides its players")] = 50
    down: Annotated[int, Help("to wait before starting them again", "SECONDS")] = 0
