from games import store
from rooms.models import Room
from rooms.services import bookings
from rooms.state import snapshot
from tests.rooms.presence import arrive


class Four:
    """The players of one fixture, by seat."""

    def __init__(self, desk, fixture, players, browser_of):
        self.desk, self.fixture, self.players = desk, fixture, players
        self.browsers = [
            desk.sit((fixture.a, fixture.b)[seat % 2], seat // 2, browser_of(player))
            for seat, player in enumerate(players)
        ]

    def gather(self):
        [address] = {self.desk.do(f"matches/{self.fixture.id}/", "table", one).url for one in self.browsers}
        self.room = Room.objects.get(code=address.split("/")[2])
        return self

    def start(self):
        for player in self.gather().players:
            arrive(self.room.pk, player.pk)
            bookings.set_ready(self.room.pk, player.pk, True)
        self.room.refresh_from_db()
        return store.load(self.room.match_id)

    @property
    def result(self):
        return self.desk.fixture(self.fixture).result

    @property
    def booking(self):
        return snapshot.load(self.room.pk).sponsor.booking
