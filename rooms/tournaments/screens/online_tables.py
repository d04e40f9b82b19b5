"""What a tournament's pages say of its online tables, from one query."""

from django.urls import reverse

from rooms.tournaments.models import Tournament


class OnlineTables:
    """Each attribute goes by fixture."""

    def __init__(self, tournament: Tournament) -> None:
        self.open: set[int] = set()
        self.dealt: set[int] = set()
        #: The address of its latest.
        self.replays: dict[int, str] = {}
        rows = tournament.fixture_rooms.order_by("pk")
        for fixture, current, closed, match_id, token in rows.values_list(
            "fixture", "current", "room__closed", "match", "replay__token"
        ):
            if token:
                self.replays[fixture] = reverse("shared", args=[token])
            if current and not closed:
                self.open.add(fixture)
                if match_id:
                    self.dealt.add(fixture)
