from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

UNKNOWN = Reason(_("No club has that link. Check it, or ask a member to send it again."), 404)
REPLACED = Reason(_("This club has a new link. Ask a member to send it to you."), 410)
CLOSED = Reason(_("This club has closed."), 410)
BARRED = Reason(_("Whoever runs this site has closed the club, and only they can open it again."), 403)
REMOVED = Reason(_("An admin has removed you from this club."), 403)
MEMBERS_ONLY = Reason(_("Only the club’s members can do that."), 403)
ADMINS_ONLY = Reason(_("Only an admin can do that."), 403)
NOT_FOUND = Reason(_("That is no longer in this club."), 404)
FULL = _("A club can have up to %(limit)s members, and this one is full.")
TOO_MANY_CLUBS = _("You can be in up to %(limit)s clubs. Leave one first.")
NO_CLUB_NAME = _("Give the club a name.")
NAME_TAKEN = _("This club already has someone called %(name)s. Add a surname or a nickname.")
LAST_ADMIN = _("A club needs an admin. Make someone else one first.")
LAST_MEMBER = _("The others have gone, so leaving would now delete the club. To do that, go to Settings.")
NO_BROWSER = _("%(name)s is only a name so far, and cannot be an admin.")
NOT_ONESELF = _("To go yourself, leave the club.")
NOT_ONE_PERSON = _("%(first)s and %(second)s have played in the same match, so they cannot be one person.")
CLAIM_GONE = _("That request has already been answered or withdrawn.")
NOT_YOUR_RESULT = Reason(_("Only an admin, or whoever typed it in, can change a result."), 403)
PLAYED_ONLINE = _("A match that was played online cannot be corrected. An admin can void it.")
CHANGED_MEANWHILE = _(
    "Someone changed this result while you had it open. Save again to replace their change."
)
ALREADY_SENT = _("This result has already been sent to a club or a tournament.")
SEASON_FULL = _("A season can have up to %(limit)s results. An admin can start a new one.")
SEASON_EMPTY = _("This season has no results yet, so there is nothing to close.")
TABLE_GONE = _("That table has closed.")
NAME_LEFT = _("%(name)s has left the club. An admin can bring that name back, from the list of members.")
NOT_AN_APPROVER = Reason(_("You cannot approve that request. An admin can."), 403)
LINK_UNKNOWN = Reason(_("This personal link does not work. Ask one of the club’s admins for a new one."), 404)
LINK_USED = Reason(
    _("This personal link has already been used. If that was not you, tell one of the club’s admins."), 410
)
LINK_EXPIRED = Reason(_("This personal link has expired. Ask one of the club’s admins for a new one."), 410)
OWN_LINK = _("You made this link for %(name)s. Send it to them, to open on their own phone.")
NO_SUCH_ADMIN = _("None of this club’s admins has that name.")
