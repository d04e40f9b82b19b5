"""Every size and rate of the daily game. docs/reference/limits.md states them."""

from datetime import timedelta

from limits import RateLimitItemPerMinute

PRACTICE_REACH = timedelta(days=365)
#: For one address, which a whole bar may share. Each game that is finished costs a review.
NEW_GAMES = RateLimitItemPerMinute(200, 10, namespace="daily-games")
