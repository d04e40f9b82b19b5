"""Every size and rate that tournaments enforce. docs/reference/limits.md states them."""

from limits import RateLimitItemPerMinute

#: A tournament's, a team's or an entrant's.
NAME_LENGTH = 60
LIST_LENGTH = 20_000
#: Its preview sends up to five fields a line, which `DATA_UPLOAD_MAX_NUMBER_FIELDS` allows for.
LIST_LINES = 300
#: A longer address may be cut on its way, so a long round is shared as a link.
WHATSAPP_ADDRESS = 2000
#: Unfinished ones, for one organiser.
RUNNING = 20
ORGANISERS = 2
GAMES = 20
TABLES = 999
GRACE_MINUTES = 24 * 60
DAYS_BETWEEN_ROUNDS = 90

# For one address, which a whole bar may share.
NEW_TOURNAMENTS = RateLimitItemPerMinute(60, 10, namespace="new-tournaments")
ENTRIES = RateLimitItemPerMinute(1200, 10, namespace="tournament-entries")
DOWNLOADS = RateLimitItemPerMinute(60, 10, namespace="tournament-downloads")
# For one player.
ORGANISER_CHANGES = RateLimitItemPerMinute(1200, 10, namespace="organiser-changes")
PLAYER_CHANGES = RateLimitItemPerMinute(100, 10, namespace="entrant-changes")
