from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason
from rooms.tournaments.formats.errors import Problem

UNKNOWN = Reason(_("No tournament has that link. It may have been deleted, or not copied whole."), 404)
UNKNOWN_LINK = Reason(
    _("This link has been replaced, or was not copied whole. Ask the organiser for it again."), 404
)
ORGANISERS_ONLY = Reason(
    _("Only an organiser can do that. If you are one, open your secret link in this browser."), 403
)
FOUNDER_ONLY = Reason(_("Only the first organiser can do that."), 403)
NOT_YOUR_PAIR = Reason(
    _("You can only act for your own pair. If it is yours, open its link in this browser."), 403
)
NOT_FOUND = Reason(_("That is no longer in this tournament."), 404)
NO_NAME = _("Give the tournament a name.")
TOO_MANY = _("You can run up to %(limit)s tournaments at once. Finish or delete one first.")
NOT_IN_CLUB = _("A tournament can only belong to an open club of which you are a member.")
FULL = _("A tournament can have up to %(limit)s pairs.")
NAME_TAKEN = _("%(name)s is already entered. If this is someone else, add a surname or a nickname.")
ENTERED_AS = _("You are already in this tournament, as %(name)s.")
MEMBER_ENTERED = _("The club’s member %(member)s is already entered, as %(name)s.")
ANOTHER_MEMBER = _(
    "In the club you are %(own)s, and this entry is another member’s. Ask the organiser to put you in."
)
MEMBERS_ONLY = Reason(_("Only a member of the tournament’s club can do that, while the club is open."), 403)
MEMBER_GONE = _("Someone whom you chose is no longer in the club. Choose again.")
NONE_TICKED = _("Tick at least one member.")
TICK_TWO = _("A pair needs two ticks, not %(number)s.")
HAS_PARTNER = _("%(name)s already has a partner.")
SIGN_UP_CLOSED = _("Entries are closed. Ask the organiser to add you.")
PARTNERS_BY_LOT = _("Partners will be drawn by lot.")
PAIR_COMPLETE = _("This pair already has its two players.")
NO_PARTNER = _("Still without a partner: %(names)s. Give each one, draw partners, or remove them.")
ODD_ONE = _("An odd number of players are without a partner: %(number)s. Add or remove one.")
ALREADY_DRAWN = _("The draw has already been made.")
NOT_DRAWN = _("The draw has not been made yet.")
UNDER_WAY = _("Play has begun, so the draw can no longer be undone.")
EMPTY_LIST = _("Type or paste at least one line with names.")
LONG_LIST = _("A list can have up to %(limit)s characters; this one has %(length)s.")
HUGE_LIST = Reason(_("A list can have up to %(limit)s characters; this one is much longer."), 413)
FAULTY_LIST = _("Nothing has been added yet. Correct the marked lines, or untick them.")
TEAM_STAYS = _("A team cannot be split. Remove it, and enter its players.")
MANY_LINES = _("A list can have up to %(limit)s lines with something on them.")
DECIDED = Reason(_("This match already has its result. Only an organiser can correct it."), 409)
CHANGED_MEANWHILE = Reason(
    _("Someone else has just changed this result. Check it, and save again to replace it with yours."), 409
)
WANTS_GAMES = _(
    "Type the games won, not the points: a whole number beside each pair. Here the winners reach %(usual)s."
)
WANTS_VACAS = _(
    "Type the vacas won, not the points: a whole number beside each pair. Here the winners reach %(usual)s."
)
UPSETS_LATER_ROUNDS = _("This result would undo later matches, so an organiser has to enter it.")
UPSETTING_WITHDRAWAL = _("This withdrawal would undo later matches, so an organiser has to make it.")
BEING_PLAYED = _("This match is being played online, and its result will enter by itself.")
ONLINE_ONLY = _("This tournament is played online, so only an organiser can type in a result.")
CARDS_ONLY = _("This tournament is played with real cards.")
NO_TABLE = _("Nobody is at this match’s online table.")
DEADLINE_FIRST = _("A round’s deadline cannot come before its start.")
END_FIRST = _("It cannot end before it starts.")
NO_SUCH_TABLE = _("The last table is number %(count)s. Add tables first, or choose another.")
PLAYING_ONLINE = _("One of these pairs is playing online, so this match cannot have a table yet.")
IN_ANOTHER_MATCH = Reason(_("One of these pairs has just begun another match."), 409)
NOT_OVERDUE = _("This round’s deadline has not passed.")

OF_PROBLEM: dict[Problem, Reason | Promise] = {
    Problem.TOO_FEW_PAIRS: _("A tournament needs at least three pairs."),
    Problem.TOO_MANY_PAIRS: FULL,
    Problem.GROUPS_TOO_SMALL: _(
        "There are too few pairs for these groups. Choose fewer groups, or let fewer go through."
    ),
    Problem.UNKNOWN_FIXTURE: Reason(
        _("That match is no longer in the draw. The log says what changed."), 404
    ),
    Problem.UNKNOWN_PAIR: NOT_FOUND,
    Problem.BAD_SCORE: _("A match cannot end level: one pair must have won more games."),
    Problem.WITHDRAWN: _("A withdrawal decided this match. Bring the pair back first."),
    Problem.TOO_LATE: _("The second round has begun, so no more pairs can enter."),
    Problem.NO_PLACE: _("The draw has no free place for another pair."),
    Problem.NOBODY_LEFT: _("That would leave nobody to win the tournament."),
    Problem.FINISHED: _("This tournament is over."),
    Problem.ALREADY_ENTERED: ALREADY_DRAWN,
    Problem.BAD_PLAN: _("This format cannot be played with these options. Choose them again in Settings."),
}
