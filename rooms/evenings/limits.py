"""Every size and rate that evenings enforce. docs/reference/limits.md states them."""

from datetime import timedelta

from limits import RateLimitItemPerMinute

#: That a club has planned at once. A weekly one counts once.
EVENINGS = 10
PLACE_LENGTH = 80
#: How far ahead a date can be, and the calendar reaches.
AHEAD = timedelta(days=371)
#: People can be seated from this long before the hour, until this long after it.
OPENS_BEFORE = timedelta(hours=1)
LASTS = timedelta(hours=6)
ROUNDS = 30
#: A date that moves this far is another day, and everyone is asked again.
ANOTHER_DAY = timedelta(hours=12)
#: How long a date's answers and seats are kept. Its results are the club's, and stay.
KEPT_FOR = timedelta(days=365)
CALENDAR_BACK = timedelta(days=30)
CALENDAR_EVENTS = 500

# For one calendar.
CALENDAR_READS = RateLimitItemPerMinute(60, 10, namespace="calendar-reads")
