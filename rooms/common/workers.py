"""The workers that answer heavy pages. There are three, so that nothing quick waits behind something slow.

In one server process, `places` requests may wait `seconds` for each. Any more are told to try again.
"""

from games.runtime import worker_views
from games.runtime.workers import Worker
from games.study.advice import prepare

#: About half the share of the server. Much less, and a busy machine would starve it.
NICENESS = 3


def _prepare_for_hints() -> None:
    worker_views.prepare()
    prepare()


#: A hint is of no use if it comes late.
hints = Worker(places=64, seconds=10, niceness=NICENESS, prepare=_prepare_for_hints)
#: Replays, odds, the quick drills, a match's page and a tournament's, whose players all fit in the queue.
pages = Worker(places=320, seconds=30, niceness=NICENESS, prepare=worker_views.prepare)
#: Reviews, and the drills that weigh positions.
long_work = Worker(places=12, seconds=60, niceness=NICENESS)
