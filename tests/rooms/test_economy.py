"""Work that a call does once for its table, or not at all."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.table import eyes
from rooms.screens import room_for_pages
from rooms.sockets import consumer, feed, heartbeat
from rooms.sockets.feed import Feed
from rooms.state import snapshot
from tests.tables import say


def test_four_updates_share_what_the_whole_table_sees(playing, players):
    feeds = [Feed(player.pk, "en") for player in players]
    known = snapshot.with_table(playing.now, say(playing.now.table.match_id, "0 no_hay_mus"))
    for one in feeds:
        one.update(known)
    earlier = [one.screen for one in feeds]
    known, now = snapshot.with_table(known, say(known.table.match_id, "0 paso")), timezone.now()
    room = room_for_pages(known)
    assert all("frames" in one.update(known, now) for one in feeds)

    # What is worked out a second time is equal, but is another object.
    assert room_for_pages(known) is room
    assert known.table.prompt is not known.table.prompt
    assert all(one.screen.sight.prompt is feeds[0].screen.sight.prompt for one in feeds)
    assert all(one.screen.live is screen.live for one, screen in zip(feeds, earlier, strict=True))


def test_updates_keep_the_eyes_going_and_a_heartbeat_does_when_there_are_none(playing, host):
    page, start = Feed(host.pk, "en"), timezone.now()
    page.update(playing.now, start)
    had_eyes = []
    for seconds, call in ((3, "0 mus"), (6, "1 mus"), (9, "2 mus")):
        say(playing.now.table.match_id, call)
        had_eyes.append("eyes" in page.update(playing.now, start + timedelta(seconds=seconds)))
    assert had_eyes == [False, True, False]
    # An update that would be empty stays so, or a missed seña would show.
    assert page.update(playing.now, start + timedelta(seconds=20)) == {}

    last_chance = start.timestamp() + 6 + eyes.GAZE_AHEAD - feed.EYES_RESERVE
    assert [page.eyes_run_out(last_chance + late) for late in (-0.5, 0.5, -600)] == [False, True, True]


def a_minute_at_a_table(calls_every, answers=True):
    """Gives the seconds at which the page was sent a heartbeat, anything at all, and its dismissal."""
    now = [0]
    socket, beats, sent, silence = heartbeat.Liveness(lambda: now[0]), [], [0], consumer.SILENCE_SECONDS
    for now[0] in range(1, 61):
        asked = False
        if now[0] % calls_every == 0:
            asked = socket.pings_with_update(silence)
            sent.append(now[0])
        if now[0] % 5 == 0 and not (asked and answers):
            if socket.is_dead(silence, consumer.UNANSWERED_BEATS):
                return beats, sent, now[0]
            if socket.needs_a_beat(silence):
                socket.note_ping()
                asked = True
                beats.append(now[0])
                sent.append(now[0])
        if asked and answers:
            socket.begin_message()
            socket.end_message()
    return beats, sent, None


def test_a_table_in_play_needs_no_heartbeats_and_a_quiet_one_gets_them_all():
    assert a_minute_at_a_table(calls_every=3)[0] == []
    assert a_minute_at_a_table(calls_every=99)[0] == list(range(5, 61, 5))


@pytest.mark.parametrize("calls_every", [1, 3, 4, 7, 11, 99])
def test_a_page_never_waits_nine_seconds_and_a_dead_one_is_found_in_twenty(calls_every):
    _, sent, dropped = a_minute_at_a_table(calls_every)
    assert (max(map(int.__sub__, sent[1:], sent)) < 9, dropped) == (True, None)
    assert 14 < a_minute_at_a_table(calls_every, answers=False)[2] <= 20
