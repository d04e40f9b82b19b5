"""Rooms at each stage. A room holds few people, so what grows is its chat and its past matches."""

from random import Random

from msgspec.structs import replace

from accounts.models import Player
from games import services, store
from games.engine.senas import allowed_senas
from games.state.table import Setup, Table
from mus_site.benchmark.data import play
from mus_site.benchmark.steps import Facts
from mus_site.loadtest import bookings, histories
from rooms.clubs.services import tables
from rooms.models import Member, Message, Room
from rooms.services import membership

CHAT_LINES, PAST_MATCHES, OPEN_ROOMS = 5, 10, 2
#: The fewest that can split into two tables.
AT_THE_CLUB = 8


def add(facts: Facts, scale: int, rng: Random) -> None:
    me, second, third, fourth, watcher = (
        Player.objects.get(pk=facts[name]) for name in ("me", "second", "third", "fourth", "watcher")
    )
    companions = list(Player.objects.filter(pk__in=facts["companions"][: AT_THE_CLUB - 1]).order_by("pk"))
    setup = replace(histories.ONE_GAME, rules=replace(histories.ONE_GAME.rules, corrido=False))
    for _room in range(OPEN_ROOMS * scale):
        bookings.open_room(setup, [me, *rng.sample(companions, 3)])
    rooms = {
        "two_room": bookings.open_room(setup, [me, second]),
        "lobby_room": bookings.open_room(setup, [me, second, third]),
        "playing_room": bookings.open_room(setup, [me, second, third, fourth]),
        "result_room": Room.objects.get(
            code=histories.old_room(PAST_MATCHES * scale, rng.getrandbits(32)).code
        ),
    }
    dealt = bookings.deal(rooms["playing_room"], setup, [me, second, third, fourth])
    while not allowed_senas(dealt.hand, 0):
        services.close(dealt.match_id)
        dealt = bookings.deal(rooms["playing_room"], setup, [me, second, third, fourth])
    for name, room in rooms.items():
        facts[name] = room.code
        if name != "two_room":
            Member.objects.create(room=room, player=watcher)
        speakers = list(room.members.values_list("player", flat=True))
        Message.objects.bulk_create(
            Message(room=room, player_id=rng.choice(speakers), text="Hasta el rabo todo es toro")
            for _line in range(CHAT_LINES * scale)
        )
    at_the_club = tables.open_table(facts["club_id"], me)
    for player in companions:
        membership.join(at_the_club.pk, player, wait=True)
    solo = Room.objects.get(code=bookings.book(Setup(), 1, rng.getrandbits(32), to_speak=True).code)

    def table() -> Table:
        return store.load(dealt.match_id)

    facts |= {
        "host": rooms["result_room"].host_id,
        "playing": table,
        "sena": allowed_senas(dealt.hand, 0)[0],
        "prompt": lambda: table().prompt,
        "speaker": lambda: table().people[table().hand.to_act[0]].id,
        "plain_call": lambda: play.plain_call(table()),
        "solo": solo.host_id,
        "solo_room": solo.code,
        "solo_match": solo.match_id,
        "solo_prompt": store.load(solo.match_id or 0).prompt,
    }
