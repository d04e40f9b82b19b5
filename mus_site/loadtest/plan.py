from msgspec import Struct


class Plan(Struct, frozen=True):
    """The options of `mus loadtest`. A case whose option is 0, empty or False is left out."""

    tables: int
    seconds: int
    #: One person and three Hard computers at each table, in place of four people.
    computers: bool
    processes: int
    #: Connections that come and go afterwards.
    churn: int
    seed: int
    flush_ms: int = 0
    crowd: int = 0
    restart: bool = False
    crash: bool = False
    down: int = 0
    hints: int = 0
    replays: int = 0
    odds: int = 0
    drills: int = 0
    exports: int = 0
    rebuild: bool = False
    merge: bool = False
    delete: bool = False
    matches: int = 5000
    rematches: int = 0
    frozen_redis: bool = False
    repeats: int = 0
    #: Seconds after which connecting, or a case's own work, is given up.
    give_up: int = 600
    #: Pairs, in both.
    draw: int = 0
    round: int = 0
    #: Of that round, besides its players.
    followers: int = 50
