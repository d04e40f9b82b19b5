"""The log's lines about seats: who came, who went, and why a computer spoke."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.state.forfeits import forfeit_at
from games.state.table import Chair, Happening, Notice, Person
from games.table.cast import name_of
from games.table.frames import LogLine
from games.table.sight import Sight
from rooms.state.room_view import RoomView

_WORDS = {
    Happening.LEFT: gettext_lazy("%(name)s has left. A computer takes the seat."),
    Happening.REMOVED: gettext_lazy("The host has removed %(name)s. A computer takes the seat."),
    Happening.STOOD_UP: gettext_lazy("%(name)s has stood up to watch. A computer takes the seat."),
    Happening.STAND_IN: gettext_lazy("%(name)s is away. A computer stands in until they return."),
    Happening.KEPT_FOR_HEIR: gettext_lazy(
        "%(name)s returns in another browser at the next deal. A computer stands in until then."
    ),
    Happening.CAME_BACK: gettext_lazy("%(name)s is back."),
    Happening.SAT_DOWN: gettext_lazy("%(name)s takes a computer's seat."),
    Happening.CHANGED_BROWSER: gettext_lazy("%(name)s plays on in another browser."),
    Happening.CLAIM_REFUSED: gettext_lazy("Someone asked for the seat of %(name)s, and was told no."),
    Happening.OUT_OF_TIME: gettext_lazy("%(name)s ran out of time. A computer makes this call."),
}


def line_for(notice: Notice, snapshot: RoomView, viewer_id: int) -> LogLine:
    if notice.what is Happening.OUT_OF_TIME and notice.player == viewer_id:
        return LogLine("happened", _("Your time ran out. A computer makes this call for you."))
    person = snapshot.person(notice.player)
    if _is_the_forfeit(notice, snapshot):
        return LogLine("happened", f"{forfeit_words(person)} {_('A computer takes the seat.')}")
    return LogLine("happened", str(_WORDS[notice.what]) % {"name": name_of(person)})


def forfeit_words(leaver: Person) -> str:
    words = _("%(name)s left the match, so their pair lost it. Playing on does not change that.")
    return words % {"name": name_of(leaver)}


def _is_the_forfeit(notice: Notice, snapshot: RoomView) -> bool:
    table = snapshot.table
    if not (table and notice.what in (Happening.LEFT, Happening.STOOD_UP) and (forfeit := forfeit_at(table))):
        return False
    gone = forfeit.departure
    return (gone.hand, gone.seat, gone.player) == (table.hand_number, notice.seat, notice.player)


def absence(chair: Chair, seconds: float) -> LogLine:
    words = _("%(name)s is away. A computer stands in within %(seconds)s s")
    return LogLine("away", words % {"name": name_of(chair), "seconds": max(1, round(seconds))})


def returns(missed: set[int], sight: Sight, snapshot: RoomView) -> tuple[set[int], list[LogLine]]:
    """`missed` has the players whom the log last said to be away. Gives the same for now, and who is back.

    Only those who were in time: once a computer has the seat, the table's own notices tell the rest.
    """
    holders = {chair.person.id: chair for chair in sight.chairs if chair.person and not chair.stand_in}
    back = {key: chair for key, chair in holders.items() if key in missed and snapshot.is_present(key)}
    awaited = {person.id for seat, _time in sight.stand_ins if (person := sight.chairs[seat].person)}
    lines = [
        LogLine("away", str(_WORDS[Happening.CAME_BACK]) % {"name": name_of(one)}) for one in back.values()
    ]
    return (missed & (holders.keys() - back.keys())) | awaited, lines
