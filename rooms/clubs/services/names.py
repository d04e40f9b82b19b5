from accounts.text import folded, isolated
from rooms.clubs import limits, refusals
from rooms.clubs.models import Club, Member
from rooms.common.names import group_name, member_name
from rooms.common.refusals import RefusedError


class NameTakenError(RefusedError):
    def __init__(self, holder: Member) -> None:
        super().__init__(refusals.NAME_TAKEN, name=isolated(holder.name))
        self.holder = holder


def club_name(text: str) -> str:
    return group_name(text, limits.NAME_LENGTH, refusals.NO_CLUB_NAME)


def holder_of(club: Club, name: str) -> Member | None:
    return club.members.exclude(name="").filter(folded=folded(name)).first()


def give_name(member: Member, text: str) -> None:
    """Saves the member under a name that nobody else in the club has, whatever its case and accents."""
    name = member_name(text)
    if (holder := holder_of(member.club, name)) and holder.pk != member.pk:
        raise NameTakenError(holder)
    member.name, member.folded = name, folded(name)
    member.save()
