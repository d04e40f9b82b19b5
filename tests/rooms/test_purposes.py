"""What each purpose allows, in the services and on the pages that offer it."""

import msgspec
import pytest
from django.urls import reverse
from msgspec.structs import replace

from games.state.purpose import POLICIES, Purpose
from games.state.table import Setup
from rooms import refusals
from rooms.common.refusals import RefusedError
from rooms.models import Room
from rooms.services import claims, matches, membership
from rooms.state import snapshot
from stats.models import HandResult, MatchResult, Outcome
from tests.rooms.life import page_of
from tests.tables import redeal


@pytest.fixture
def begin(gathered, host, monkeypatch):
    """Starts the four's match under the casual policy, changed in one way."""

    def begun(**changes):
        monkeypatch.setitem(POLICIES, Purpose.RATED, replace(POLICIES[Purpose.CASUAL], **changes))
        setup = replace(gathered.now.setup, purpose=Purpose.RATED)
        Room.objects.update(setup=msgspec.to_builtins(setup))
        matches.start(gathered.room.pk, host.pk)
        redeal(gathered.now.table.match_id)
        return gathered

    return begun


def refusal_of(action, *arguments, **options):
    try:
        action(*arguments, **options)
    except RefusedError as error:
        return error.message
    return None


def test_every_purpose_has_a_policy():
    assert set(POLICIES) == set(Purpose)


@pytest.mark.parametrize(("purpose", "status"), [(Purpose.CASUAL, 200), (Purpose.DAILY, 409)])
def test_hints(host, browser_of, purpose, status):
    room = membership.play_computer(host, Setup(purpose=purpose))
    room.refresh_from_db()
    table = redeal(room.match_id)
    assert (
        'data-test="hint"'
        in page_of(snapshot.load(room.pk), host.pk) + browser_of(host).get(room.get_absolute_url()).text
    ) == (status == 200)
    assert (
        browser_of(host).post(reverse("hint", args=[room.match_id]), {"prompt": table.prompt}).status_code
        == status
    )


@pytest.mark.parametrize("allowed", [True, False])
def test_stand_ins(begin, host, allowed):
    life = begin(stand_ins=allowed)
    life.disconnect(host)
    life.wait(600)
    assert bool(life.now.table.hand.calls) == allowed


@pytest.mark.parametrize("allowed", [True, False])
def test_without_stand_ins_a_player_who_leaves_ends_the_match(begin, rival, allowed):
    life = begin(stand_ins=allowed)
    membership.leave(life.room.pk, rival.pk)
    assert life.now.playing == allowed


@pytest.mark.parametrize("allowed", [True, False])
def test_removing_a_player(begin, host, rival, outsider, allowed):
    life = begin(removing=allowed)
    membership.join(life.room.pk, outsider, watch=True)
    life.connect(outsider)
    page = life.page(host)
    assert (f"remove-{rival.pk}" in page, f"remove-{outsider.pk}" in page) == (allowed, True)
    assert refusal_of(membership.remove, life.room.pk, host.pk, rival.pk) == (
        None if allowed else refusals.NO_REMOVING
    )
    assert refusal_of(membership.remove, life.room.pk, host.pk, outsider.pk) is None


@pytest.mark.parametrize("allowed", [True, False])
def test_claiming_a_seat(begin, outsider, client, allowed):
    life = begin(claiming=allowed)
    assert ('data-test="claim"' in client.get(life.room.get_absolute_url()).text) == allowed
    assert refusal_of(claims.claim, life.room.pk, outsider.pk, 0) == (
        None if allowed else refusals.NOT_CLAIMABLE
    )


@pytest.mark.parametrize("allowed", [True, False])
def test_watchers(begin, rival, outsider, client, allowed):
    life = begin(watchers=allowed)
    assert ('data-test="watch"' in client.get(life.room.get_absolute_url()).text) == allowed
    assert ('data-test="stand-up"' in life.page(rival)) == allowed
    assert refusal_of(membership.join, life.room.pk, outsider, watch=True) == (
        None if allowed else refusals.NO_WATCHERS
    )


@pytest.mark.parametrize("allowed", [True, False])
def test_statistics(begin, allowed):
    begin(statistics=allowed).play()
    counted = MatchResult.objects.exclude(outcome=Outcome.VOID).count(), HandResult.objects.count()
    assert counted == ((4, 4) if allowed else (0, 0))


@pytest.mark.parametrize("purpose", [Purpose.CASUAL, Purpose.DAILY])
def test_replays_that_are_held_back_open_at_the_end_and_need_a_day_to_be_shared(
    begin, host, browser_of, purpose
):
    life, is_open = begin(replays=POLICIES[purpose].replays), purpose is Purpose.CASUAL
    browser, match_id = browser_of(host), life.now.table.match_id
    replay = reverse("replay", args=[match_id, 1])
    life.play(rash=False, until=lambda table: table.hand.over)
    assert (replay in life.page(host)) == is_open
    life.play(rash=False, until=lambda table: table.hand_number == 2)
    assert (browser.get(replay).status_code == 200, "Replay earlier" in life.page(host)) == (is_open, is_open)

    life.play()
    assert browser.get(replay).status_code == 200
    for address in (replay, reverse("review", args=[match_id])):
        assert ('data-test="share"' in browser.get(address).text) == is_open
    assert (browser.post(reverse("share", args=[match_id, 1])).status_code == 302) == is_open
