"""Every size and rate that clubs enforce. docs/reference/limits.md states them."""

from datetime import timedelta

from limits import RateLimitItemPerMinute

NAME_LENGTH = 40
MEMBERS = 200
CLUBS_A_PLAYER = 20
RESULTS_A_SEASON = 20_000
#: More than any match has, and fewer than the piedras of the shortest game.
GAMES = 20
EARLIEST_YEAR = 1950
LINK_LIFETIME = timedelta(days=7)
#: How many members must approve a request for an admin's name, and how long the admins then have to object.
APPROVALS = 2
TIME_TO_OBJECT = timedelta(days=3)
#: The latest, of the record of who was let in.
ACCESS_ENTRIES = 1000

# For one address, which a whole bar may share.
NEW_CLUBS = RateLimitItemPerMinute(60, 10, namespace="new-clubs")
JOINS = RateLimitItemPerMinute(600, 10, namespace="club-joins")
# For one player.
RESULTS = RateLimitItemPerMinute(300, 10, namespace="club-results")
CHANGES = RateLimitItemPerMinute(600, 10, namespace="club-changes")
DOWNLOADS = RateLimitItemPerMinute(30, 10, namespace="club-downloads")
