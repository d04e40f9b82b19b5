from datetime import timedelta
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games import pacer, services, store
from games.bots import Level, hard
from games.bots.levels import strategy_for
from games.engine.record import to_record
from games.engine.senas import Sena
from games.engine.talk import Phrase
from games.state import duplicate, moves, signalling, talking
from games.state.dealing import Seeded
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Setup
from games.table import frames
from games.table.sight import sight_of
from rooms.daily import days
from rooms.daily.models import Day
from rooms.daily.services import simulation
from rooms.daily.terms import SETUP
from tests.daily.attempts import ALWAYS, MONDAY, SUNDAY, Habit, catches, play_out, records, start
from tests.tables import NOON, PEOPLE, after, moment, unstored_table

ALONE = (PEOPLE[0], None, None, None)
CHATTY = Habit("mus", "paso", "no_quiero", signals=True, defers=True)
MEEK = Habit("no_hay_mus", "paso", "no_quiero")
FACING_A_BET = ("0 no_hay_mus", "0 paso", "1 envido 2")


def daily_table(**deal):
    return unstored_table(ALONE, SETUP, **deal)


def signalled(table, seat, sena, at=NOON, seed=1):
    return replace(table, senas=(*table.senas, signalling.send(table, seat, sena, at, Random(seed))))


def test_two_who_play_differently_get_the_same_first_deals(host, rival, clock):
    one, other = (
        records(play_out(start(player), habit, clock, 0, hands=3))
        for player, habit in ((host, CHATTY), (rival, MEEK))
    )
    assert len(one) == len(other) == 3
    assert [hand["calls"] for hand in one] != [hand["calls"] for hand in other]
    assert [(hand["mano"], hand["hands"]) for hand in one] == [
        (hand["mano"], hand["hands"]) for hand in other
    ]


@pytest.mark.parametrize("day", [1, *(pytest.param(day, marks=pytest.mark.sweep) for day in (2, 3))])
def test_two_who_play_alike_get_the_same_records_however_quick_they_are(day, host, rival, clock, settings):
    settings.MUS_PACE = 1
    clock.now += timedelta(days=day)
    rival.speed = "calm"
    rival.save()
    quick, slow = (play_out(start(one), CHATTY, clock, haste) for one, haste in ((host, 1), (rival, 0)))
    assert quick.played_out
    assert records(quick) == records(slow)
    assert catches(quick) == catches(slow)
    assert any(len(seen_by) > 1 for seen_by in catches(slow).values())


def test_the_cards_follow_from_the_secret_key_and_the_date(settings):
    seeds = [days.seed_for(MONDAY), days.seed_for(MONDAY), days.seed_for(SUNDAY)]
    settings.SECRET_KEY = "another site's"
    seeds.append(days.seed_for(MONDAY))
    assert [seeds.index(seed) for seed in seeds] == [0, 0, 2, 3]


def test_a_new_secret_key_changes_no_day_that_has_been_played(host, rival, settings):
    first = store.load(start(host).match_id)
    settings.SECRET_KEY = "a new one"
    assert store.load(start(rival).match_id).hand == first.hand


@pytest.mark.parametrize("begun_under", [None, 1])
def test_a_day_keeps_the_hard_that_it_began_with_at_the_table_and_in_its_par(
    begun_under, host, clock, monkeypatch
):
    asked, trained = set(), hard.trained

    def watched(edition=hard.EDITION):
        asked.add(edition)
        return trained(edition)

    monkeypatch.setattr(hard, "trained", watched)
    if begun_under:
        Day.objects.create(date=MONDAY, seed=days.seed_for(MONDAY), hard_edition=begun_under)
    attempt = play_out(start(host), MEEK, clock, 0, hands=1)
    simulation.wins(attempt.day.dealer, Level.HARD, 1, Random(0))
    assert asked == {begun_under or hard.EDITION}


def test_a_table_that_was_stored_without_an_edition_has_the_first():
    dealer = msgspec.json.decode(b'{"type": "seeded", "seed": "monday"}', type=Seeded)
    assert duplicate.hard_edition(replace(daily_table(), dealer=dealer)) == 1


def test_a_sena_is_caught_one_time_in_five_whenever_and_however_often_it_is_sent():
    table, caught = daily_table(), 0
    for seed in range(300):
        table = replace(table, gaze_seed=str(seed))
        sendings = {
            signalled(table, 0, Sena.TRES_REYES, NOON + timedelta(seconds=late), late).senas[0].seen_by
            for late in range(4)
        }
        [seen_by] = sendings
        caught += len(seen_by) - 1
    assert 0.15 < caught / 600 < 0.25


def test_a_persons_sena_counts_from_their_next_word():
    table = signalled(daily_table(mano=3), 0, Sena.TRES_REYES)
    assert duplicate.computers_view(after(table, "3 mus"), 2).senas[0] == ()
    assert duplicate.computers_view(after(table, "3 mus", "0 mus"), 2).senas[0] == (Sena.TRES_REYES,)

    asked = signalled(after(daily_table(), *FACING_A_BET), 0, Sena.TRES_REYES)
    assert duplicate.computers_view(asked, 2).senas[0] == ()
    assert duplicate.computers_view(moves.defer(asked, 0, moment()), 2).senas[0] == (Sena.TRES_REYES,)


def test_whoever_leaves_the_answer_to_their_partner_waits_for_it():
    table = moves.defer(after(daily_table(), *FACING_A_BET), 0, moment())
    view = table.view(0)
    assert (view.legal, view.allowed_senas, view.to_act, table.phrases_for(0)) == ((), (), (2,), ())
    with pytest.raises(TableRefusedError) as refused:
        after(table, "0 quiero")
    assert refused.value.refusal is TableRefusal.PARTNER_FIRST
    with pytest.raises(TableRefusedError):
        signalled(table, 0, Sena.TRES_REYES)
    assert after(table, "2 no_quiero").view(0).legal


@pytest.mark.parametrize("asking", [False, True])
def test_whoever_waits_for_their_partner_is_shown_to_have_said_tu_diras(asking):
    table = after(daily_table(), *FACING_A_BET)
    if asking:
        table = talking.say(table, moment(), PEOPLE[0].id, table.prompt, Phrase.LLEVAS)
    sight = sight_of(moves.defer(table, 0, moment()), 0, 0, None)
    regions = frames.frames_since(sight, len(sight.view.events))[-1].regions
    own, partners = regions["talk-0"], regions["talk-2"]
    assert (own.bubble.text, own.lit, partners.lit) == ("Tú dirás", False, True)


def test_computers_discard_after_the_person():
    table = after(daily_table(), "0 mus", "1 mus", "2 mus", "3 mus")
    assert pacer.next_step(table, {1: ALWAYS}, NOON) is None
    assert pacer.next_step(after(table, "0 descarte 1o"), {1: ALWAYS}, NOON).seat == 1


def test_a_partner_asks_nothing_that_could_be_answered_too_late():
    def questions(setup):
        table = unstored_table(ALONE, setup, mano=2)
        cut = after(table, "2 no_hay_mus").hand.calls[0]
        return sum(talking.asks_first(replace(table, gaze_seed=str(seed)), cut) for seed in range(30))

    assert (questions(Setup()) > 0, questions(SETUP)) == (True, 0)


def test_a_rehearsal_meets_the_answers_that_a_person_would(host, clock):
    attempt = start(host)
    hands = simulation.hands(attempt.day.dealer, strategy_for(Level.NORMAL).calls, Random(1))
    while not (table := store.load(attempt.match_id)).ended:
        asked, rehearsed = (table, host.pk, table.prompt), hands[table.hand_number - 1]
        if step := pacer.next_step(table, {host.pk: ALWAYS}, clock.read()):
            pacer.take(table, step)
        elif table.hand.over:
            services.get_ready(*asked)
        elif (call := rehearsed.hand.calls[len(table.hand.calls)]).seat == 0:
            for sena in table.view(0).allowed_senas:
                services.send_sena(table, host.pk, sena)
            services.call(store.load(table.match_id), host.pk, table.prompt, call.words)
        else:
            services.defer(*asked)
    assert records(attempt) == [to_record(played.hand) for played in hands]
