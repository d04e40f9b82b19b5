"""The workers that people wait for, in two processes, so that nothing quick waits behind something slow.

In one server process, `places` requests may wait `seconds` for each. Any more are told to try again.
"""

from games.runtime.processes import WorkerProcess
from games.runtime.workers import Worker

_quick, _slow = WorkerProcess(), WorkerProcess()

#: A hint is of no use if it comes late.
hints = Worker(_quick, places=64, seconds=10, urgent=True)
#: Replays, odds, the quick drills, a match's page and a tournament's, whose players all fit in the queue.
pages = Worker(_quick, places=320, seconds=30)
#: A club's ratings, which its pages wait for.
recounts = Worker(_slow, places=2, seconds=60, urgent=True)
#: Reviews, and the drills that weigh positions.
long_work = Worker(_slow, places=12, seconds=60)
