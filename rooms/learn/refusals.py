from django.utils.translation import gettext_lazy as _

from rooms.common.refusals import Reason

BAD_NUMBER = _("“%(text)s” should be a number from 0 to %(highest)s.")
NO_SUCH_HAND = Reason(_("This match has no finished hand with that number."), 404)
HELD_BACK = Reason(_("The hands of this match open once it is over."), 403)
PLAYERS_ONLY = Reason(_("Only its players can open this match. Ask one of them for a link to it."), 404)
NOT_AN_ANSWER = _("That is not one of this drill's answers.")
UNKNOWN_LANCE = _("The lances are: %(keys)s.")
BAD_REYES = _("Mus is played with 4 or 8 reyes.")
UNKNOWN_HOUSE_RULE = _("The house rules are: %(keys)s.")
BAD_CARD = _("Write each card as its number and o, c, e or b, such as 12o.")
BAD_HAND = _("A hand is four different cards.")
NOT_REVIEWED = Reason(_("No decision of yours has been reviewed there. Open the match's review."), 404)
NOT_YOUR_MISTAKE = Reason(_("That is not one of your mistakes."), 404)
NOT_OVER = Reason(_("A match can be downloaded once it is over."), 409)
PLAYERS_SHARE = Reason(_("Only someone who has played a hand of this match can share it."), 403)
NOT_SHAREABLE = Reason(_("This match cannot be shared by link: others may yet get the same cards."), 403)
REVOKED = Reason(_("This link has been revoked, or was not copied whole."), 404)
