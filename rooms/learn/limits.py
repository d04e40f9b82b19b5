"""The sizes and rates of the learning pages. docs/reference/limits.md states them."""

from limits import RateLimitItemPerMinute

# For one player.
HINTS = RateLimitItemPerMinute(120, namespace="hints")
REVIEWED_HANDS = RateLimitItemPerMinute(600, 10, namespace="reviewed-hands")
NEW_SHARES = RateLimitItemPerMinute(60, 10, namespace="new-shares")
RETRIES = RateLimitItemPerMinute(120, namespace="retries")
# For one address, which a whole class may share.
EXERCISES = RateLimitItemPerMinute(300, namespace="exercises")
