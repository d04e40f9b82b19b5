"""The club that "me" runs, and the others that they are in."""

from random import Random

from accounts.models import Player
from accounts.text import folded
from mus_site.benchmark.steps import Facts
from mus_site.loadtest.people import different_names
from rooms.clubs import sample
from rooms.clubs.models import Claim, Club, Member
from rooms.clubs.services import clubs, members, personal_links

#: Ten times this leaves room for newcomers.
MEMBERS = 19
RESULTS, OTHER_CLUBS = 500, 1


def add(facts: Facts, scale: int, rng: Random) -> None:
    me = Player.objects.get(pk=facts["me"])
    names = facts["names"] = different_names(260, rng)
    club = sample.club_of(me, MEMBERS * scale, RESULTS * scale, rng)
    everyone = list(club.members.order_by("pk"))
    browsers = [facts[name] for name in ("me", "second", "third", "fourth", "watcher")] + facts["companions"]
    for member, name, player_id in zip(everyone, names, browsers, strict=False):
        member.name, member.folded = name, folded(name)
        member.player_id = None if member is everyone[-1] else player_id
    Member.objects.bulk_update(everyone, ["name", "folded", "player"])
    for number in range(OTHER_CLUBS * scale):
        other = clubs.found(Player.objects.get(pk=facts["companions"][number]), f"Peña {number}")
        members.join(other.pk, me, names[0])
    oldest, *_, latest = club.results.in_order()
    facts |= {
        "club": club.code,
        "club_id": club.pk,
        "other_club": other.code,
        "members": [one.pk for one in everyone],
        "my_member": everyone[0].pk,
        "my_name": names[0],
        "member": everyone[1].pk,
        "phoneless": everyone[-1].pk,
        "phoneless_name": everyone[-1].name,
        "oldest": oldest.pk,
        "oldest_day": oldest.played_on,
        "latest": latest.pk,
        "claim": lambda: Claim.objects.latest("pk").pk,
        "member_link": lambda: personal_links.make(club.pk, me.pk, everyone[-1].pk),
        "club_room": lambda: Club.objects.get(pk=club.pk).tables.earliest("pk").room.code,
        **{slot: one.pk for slot, one in zip(("a1", "a2", "b1", "b2"), everyone, strict=False)},
    }
