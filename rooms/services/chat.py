from django.utils.translation import gettext_lazy as _

from accounts.text import one_line
from rooms import limits, refusals
from rooms.common import rates
from rooms.common.refusals import RefusedError
from rooms.models import Message
from rooms.services.access import hold

#: None states a hand: at Mus that is what señas are for.
PHRASES = {
    "hello": _("Hello, everyone!"),
    "luck": _("Good luck!"),
    "well_played": _("Well played"),
    "partner": _("That's it, partner!"),
    "sorry": _("Sorry, partner"),
    "moment": _("Back in a moment"),
    "hurry": _("Any day now…"),
    "again": _("One more?"),
    "chica": _("Jugador de chica, perdedor de mus"),
    "pimiento": _("A la mano, con un pimiento"),
    "toro": _("Hasta el rabo todo es toro"),
}
EMOJI = (
    "😀",
    "😂",
    "😉",
    "😎",
    "🤔",
    "😮",
    "😅",
    "😭",
    "😤",
    "🙈",
    "👏",
    "👍",
    "💪",
    "🔥",
    "🍀",
    "🐄",
    "🍷",
    "☕",
)


def say(room_id: int, player_id: int, text: str = "", phrase: str = "", key: str = "") -> None:
    """A line that comes again with the same `key` is not said twice."""
    text, phrase = ("", phrase) if phrase in PHRASES else (one_line(text), "")
    if not text and not phrase:
        raise RefusedError(refusals.EMPTY_MESSAGE)
    if len(text) > limits.CHAT_LENGTH:
        raise RefusedError(refusals.LONG_MESSAGE, limit=limits.CHAT_LENGTH, length=len(text))
    rates.charge(limits.CHAT_MESSAGES, player_id)
    with hold(room_id, player_id, even_booked=True) as held:
        if key and any(said.key == key for said in held.snapshot.chat):
            return
        Message.objects.create(room=held.room, player_id=player_id, text=text, phrase=phrase, key=key)
        if len(held.snapshot.chat) >= limits.CHAT_HISTORY:
            held.room.messages.filter(pk__lte=held.snapshot.chat[0].id).delete()


def mute(room_id: int, player_id: int, other_id: int, muted: bool) -> None:
    with hold(room_id, player_id, even_booked=True) as held:
        held.other(other_id)
        held.update_member(
            player_id, muted=sorted(held.me.muted | {other_id} if muted else held.me.muted - {other_id})
        )
