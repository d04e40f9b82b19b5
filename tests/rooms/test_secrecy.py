"""What a page is built from holds nothing that its viewer may not know."""

import pytest
from msgspec import Struct
from msgspec.structs import astuple

from games.engine.cards import DECK
from games.engine.hand import Hand
from games.state.table import SentSena, Table
from rooms.screens import screen_for
from rooms.services import membership
from rooms.sockets.feed import Feed


def everything_in(value):
    yield value
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list | set | frozenset):
        for part in value:
            yield from everything_in(part)


def secrets_in(value, table):
    found = list(everything_in(value))
    wholes = {type(one) for one in found if isinstance(one, Table | Hand | SentSena)}
    return wholes | {one for one in found if isinstance(one, str) and one in (*DECK, table.gaze_seed)}


@pytest.mark.parametrize("seat", [0, 1, None])
def test_screens_and_feeds_hold_the_viewers_own_cards_and_no_other_secret(playing, players, outsider, seat):
    membership.join(playing.room.pk, outsider, watch=True)
    known, viewer = playing.now, outsider if seat is None else players[seat]
    feed = Feed(viewer.pk)
    feed.update(known)
    own = set() if seat is None else set(known.table.hand.cards[seat])
    assert secrets_in([screen_for(known, viewer.pk), vars(feed)], known.table) == own


def test_the_room_that_pages_get_has_no_secret(playing):
    known = playing.now
    assert secrets_in(known, known.table) > {Table, Hand, known.table.gaze_seed}
    assert secrets_in(known.without_secrets(), known.table) == set()
