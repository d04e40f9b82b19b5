"""Every size, time and rate of notifications. docs/reference/limits.md states them."""

from datetime import time, timedelta

from limits import RateLimitItemPerMinute

#: For one player. One more takes the place of the oldest.
DEVICES = 10
ADDRESS_LENGTH = 2000
PAGE_LENGTH = 200
#: Characters. At four bytes each, a message stays under the 4,096 bytes that every push service must take.
BODY_LENGTH = 400

#: On the person's own clock.
NIGHT, MORNING = time(23), time(8)
#: How long before an evening its reminder goes out.
REMINDER = timedelta(hours=1)
#: A page in view says so every 20 seconds, and is believed for this long.
LOOKING = timedelta(seconds=45)
#: How long a notice is stored, to be neither repeated nor part of a flood.
REMEMBERED = timedelta(days=7)

#: The most that one person is sent about one club or tournament, each as (how many, in how long).
TABLES = ((1, timedelta(hours=1)), (3, timedelta(days=1)))
OF_ANOTHER_KIND = ((10, timedelta(hours=1)),)

#: So many posts can be on their way at once, and a push service has so long to answer each.
BATCH, ANSWER_SECONDS = 32, 4
#: For a message that a push service did not take, and the first wait, which doubles.
ATTEMPTS, FIRST_WAIT = 5, timedelta(seconds=30)
LONGEST_WAIT = timedelta(days=1)

# For one player.
CHANGES = RateLimitItemPerMinute(60, 10, namespace="notification-changes")
LOOKS = RateLimitItemPerMinute(600, 10, namespace="notification-looks")
