"""The sizes and rates of the learning pages. docs/learning.md states them."""

from limits import RateLimitItemPerMinute

# For one player.
HINTS = RateLimitItemPerMinute(120, namespace="hints")
REVIEWED_HANDS = RateLimitItemPerMinute(600, 10, namespace="reviewed-hands")
NEW_SHARES = RateLimitItemPerMinute(60, 10, namespace="new-shares")
RETRIES = RateLimitItemPerMinute(120, namespace="retries")
# For one address, which a whole class may share.
EXERCISES = RateLimitItemPerMinute(300, namespace="exercises")

#: Requests that may wait for one server process's analyst. Any more are told to try again.
ANALYST_QUEUE = 12
ANALYST_SECONDS = 60
#: The same for hints, which are of no use if they come late.
HINT_QUEUE = 64
HINT_SECONDS = 10
#: The same for replays, odds, the quick drills, a match's page and a tournament's, whose players all fit.
PAGE_QUEUE = 320
PAGE_SECONDS = 30
