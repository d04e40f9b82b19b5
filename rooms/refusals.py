"""Why a room turns somebody down."""

from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

UNKNOWN = Reason(_("No room has that code. Check it, or ask your friend for the link."), 404)
NO_CODE = _("A room's code has six letters and digits. Type it, or paste the link.")
CLOSED = Reason(_("This room has closed. Open a new one and send your friends the link."), 410)
BOOKED_TABLE_CLOSED = Reason(
    _("This tournament’s table has closed. If you have another match, the home page leads to it."), 410
)
TABLE_CLOSED = Reason(
    _("This table against the computer has closed. Start a new match from the home page."), 410
)
LOCKED = _("The host has locked this room. Ask them to unlock it.")
FULL = _("This room is full: it has no space for more players or watchers.")
PRIVATE = Reason(_("This is somebody's own table against the computer. Start yours from the home page."), 403)
REMOVED = Reason(_("The host has removed you from this room."), 403)
BARRED = Reason(_("This table belongs to a club from which you have been removed."), 403)
TOO_FEW_TO_SPLIT = _("Two tables need eight people, seated or in the queue.")
NOT_TWO = _("That choice is for two people. Tap a seat to move.")
NOT_INSIDE = _("You are not in this room.")
HOST_ONLY = _("Only the host can do that.")
SEATED_ONLY = _("Take a seat first.")
SEAT_TAKEN = _("Somebody else has just taken that seat.")
QUEUE_FIRST = _("That seat is for whoever is first in the queue.")
GONE = _("That player is no longer in the room.")
ALREADY_STARTED = _("The match has already started.")
NOT_PLAYING = _("No match is being played.")
STILL_PLAYING = _("The match is not over yet.")
NOT_CLAIMABLE = _("That seat cannot be reclaimed now.")
SEAT_IS_KEPT = _("Your seat passes to this browser when this match ends, or sooner if your partner agrees.")
PLACE_NOT_CLAIMABLE = _("That person’s place cannot be reclaimed now.")
NOT_YOURS_TO_CONFIRM = _("Only a player or the host can confirm that.")
NOT_YOURS_TO_ANSWER = _("Only that player's partner can approve this while they are still connected.")
NO_REMOVING = _("Nobody can be removed from this match while it lasts.")
NO_WATCHERS = _("This table is played without watchers.")
PLACE_PASSED = _(
    "This table is played without watchers. If you had a seat, it has passed to your other browser or to a "
    "substitute."
)
BOOKED = _("This table is booked for one match. Its seats and terms cannot be changed here.")
NOT_BOOKED = _("This table is not booked for any match.")
BOOKING_OVER = _("There is nothing more to play at this table.")
PAIR_INCOMPLETE = _("To claim a walkover, you and your partner must both be here, and ready to play.")
NOBODY_MISSING = _("Your rivals are here, so there is no walkover.")
RIVALS_BUSY = _("Your rivals are still playing another match.")
NO_TIME_SET = _("Neither this match nor its round has a set time, so only the organiser can give a walkover.")
GRACE_RUNNING = _("It is too soon for a walkover: your rivals still have time to come.")
ONE_ATTEMPT = _("The daily game has no rematch. There are new cards tomorrow.")
EMPTY_MESSAGE = _("Type a message first.")
LONG_MESSAGE = _("A message can have up to %(limit)s characters; this one has %(length)s.")
BAD_SETUP = _("Those rules are not possible: %(cause)s")
TOO_MANY_CODES = Reason(
    _("Too many wrong codes have been tried from here. Wait ten minutes and try again."), 429
)
MALFORMED = _("The server could not read that message: %(cause)s")
OVERSIZED = _("That message is too large.")
FAILED = _("Something went wrong on the server. Please try again.")
