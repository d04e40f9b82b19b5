"""A room with people coming and going and time passing, as its process would run it, but with no sockets."""

from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction

from games import pacer, services
from games.engine.calls import Kind
from games.table.region import render
from rooms.screens import screen_for
from rooms.services import due_actions, presence
from rooms.state import snapshot
from tests.rooms.presence import arrive

_RASH = (Kind.NO_HAY_MUS, Kind.QUIERO, Kind.ORDAGO)
_MEEK = (Kind.NO_HAY_MUS, Kind.PASO, Kind.NO_QUIERO)


class Life:
    def __init__(self, room, clock):
        self.room, self.clock = room, clock
        #: By player id.
        self.connections = {}

    @property
    def now(self):
        return snapshot.load(self.room.pk)

    def connect(self, *players):
        for player in players:
            if player.pk not in self.connections:
                self.connections[player.pk] = arrive(self.room.pk, player.pk)

    def disconnect(self, player):
        if player.pk in self.connections:
            presence.depart(self.connections.pop(player.pk))

    def wait(self, seconds=0):
        """Takes each step that falls due in that time, at its time, while any page is open."""
        until = self.clock.now + timedelta(seconds=seconds)
        for _ in range(5000):
            presence.renew({self.room.pk: list(self.connections.values())})
            known, now = self.now, self.clock.read()
            self.connections = {key: one for key, one in self.connections.items() if key in known.attendees}
            awake = bool(self.connections)
            step = pacer.next_step(known.table, known.attendance, now) if awake and known.table else None
            chore_at = due_actions.next_due(known, now) if awake else None
            if chore_at and chore_at <= now:
                due_actions.catch_up(self.room.pk)
            elif step and step.at <= now:
                pacer.take(known.table, step)
            elif now >= until:
                return
            else:
                self.clock.now = min(filter(None, (until, chore_at, step and step.at)))
        raise AssertionError("the room never comes to rest")

    def page(self, player):
        return page_of(self.now, player.pk)

    def speak(self, player_id, *, rash, table=None):
        """Makes the player's call, if they have one to make, and says whether they had."""
        table = table or self.now.table
        seat = table.seat_of(player_id) if table and not table.closed else None
        if seat is None or (seat in table.ready if table.hand.over else seat not in table.hand.to_act):
            return False
        if table.hand.over:
            services.get_ready(table, player_id, table.prompt)
        else:
            view = table.view(seat)
            kind = next((kind for kind in (_RASH if rash else _MEEK) if kind in view.legal), None)
            services.call(table, player_id, table.prompt, kind or f"descarte {view.cards[0]}")
        return True

    def play(self, *, rash=True, until=lambda table: table.closed):
        """Everyone who is connected plays on. By default, that is until they all see the result."""
        while not until(table := self.now.table):
            if not any(self.speak(player_id, rash=rash, table=table) for player_id in self.connections):
                before = self.now.table.version
                self.wait(60)
                if self.now.table.version == before:
                    return
            self.wait()

    @contextmanager
    def what_if(self):
        """Undoes all that happens inside."""
        time, connections, chance = self.clock.now, dict(self.connections), services.chance.getstate()
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
        self.clock.now, self.connections = time, connections
        services.chance.setstate(chance)


def page_of(known, player_id):
    return "".join(render(region).html for region in screen_for(known, player_id).regions.values())
