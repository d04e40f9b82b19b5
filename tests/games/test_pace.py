"""These times are on a simulated clock, so they are the same on any machine."""

from io import StringIO
from itertools import islice
from random import Random
from statistics import mean

import pytest
from django.core.management import call_command
from django.utils import translation

from games.lab.stopwatch import timings
from games.state.table import Setup
from games.table import frames
from games.table.sight import sight_of
from tests.tables import NOON, after, unstored_table

PASSES = ["0 paso", "1 paso", "2 paso", "3 paso"]
MUS = ["0 mus", "1 mus", "2 mus", "3 mus"]


@pytest.fixture(autouse=True)
def real_pauses(settings):
    settings.MUS_PACE = 1


def film(*calls):
    return frames.frames_since(sight_of(after(unstored_table(), *calls), 0, 1, None), 0)


def test_a_hand_takes_21_seconds_at_most_and_all_of_it_can_be_read():
    hands = list(islice(timings(Setup(), "normal", Random(1)), 50))

    assert mean(hand.wait for hand in hands) <= 21
    assert min(time for hand in hands for time in hand.calls) > 0.6
    assert min(time for hand in hands for time in hand.payments) > 0.85


def test_a_calm_table_is_calm_whatever_its_player_prefers():
    def wait(setup, speed):
        return next(timings(setup, speed, Random(1))).wait

    assert wait(Setup(calm=True), "fast") == wait(Setup(), "calm") > 1.4 * wait(Setup(), "normal")


def test_the_benchmark_prints_the_mean_wait():
    call_command("benchmark_pace", hands=2, seed=3, stdout=(printed := StringIO()))
    waits = [hand.wait for hand in islice(timings(Setup(), "normal", Random(3)), 2)]
    assert printed.getvalue().startswith(f"{mean(waits):.1f} s of waiting a hand, over 2 hands")


def test_a_count_takes_longer_the_more_was_at_stake():
    def count(*grande):
        calls = ("0 no_hay_mus", *grande, *PASSES, "0 paso", "1 paso", "3 paso", "0 paso", "3 paso")
        return sum(frame.hold for frame in film(*calls) if frame.phase == "count")

    refused = count("0 envido 2", "1 no_quiero", "3 no_quiero")
    assert refused < count(*PASSES) < count("0 envido 2", "1 quiero") < count("0 envido 10", "1 quiero")


def test_the_fourth_mus_is_seen_before_the_discards_clear_it():
    *_, shown, asking = film(*MUS)

    assert (shown.regions["talk-3"].bubble.text, asking.regions["talk-3"].bubble) == ("Mus", None)
    assert (after(unstored_table(), *MUS, pace=1).opens_at - NOON).total_seconds() == shown.hold > 0.6


def test_each_call_has_its_sound_its_speaker_and_its_words_in_the_viewers_language():
    calls = ("0 mus", "1 no_hay_mus", "0 paso", "1 envido 3", "2 envido 4", "3 no_quiero", "1 ordago")
    with translation.override("eu"):
        cues = [cue for frame in film(*calls, "0 quiero") for cue in frame.cues if cue.words]

    assert [(cue.sound, cue.seat, cue.words) for cue in cues] == [
        ("mus", 0, "Mus"),
        ("no_hay_mus", 1, "Mintza"),
        ("paso", 0, "Paso"),
        ("envido", 1, "Enbido 3"),
        ("raise", 2, "4 gehiago"),
        ("no_quiero", 3, "Tira"),
        ("ordago", 1, "Hordago"),
        ("quiero", 0, "Eduki"),
    ]
