from random import Random

import pytest
from django.utils import timezone

from games import pacer, services, signals, store
from games.engine.senas import Sena
from games.models import Hand, Match
from games.state import moves
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Setup
from tests.races import at_once
from tests.tables import redeal, say, varied_call

MUS = ["0 mus", "1 mus", "2 mus", "3 mus"]


@pytest.fixture
def table(players):
    return redeal(services.start_match(Setup(), [store.person_of(player) for player in players]).match_id)


def test_what_is_stored_is_the_whole_table_at_every_step_of_a_match(table):
    rng, ended = Random(3), []

    def listener(table, **_):
        ended.append(table.winner)

    signals.match_ended.connect(listener)
    while not table.closed:
        if table.hand.over:
            table = services.change(table, moves.go_on)
        else:
            call = varied_call(table.hand, rng)
            table = services.call(table, table.people[call.seat].id, table.prompt, call.words)
        assert store.load(table.match_id) == table

    assert ended == [Match.objects.get().winner] == [table.winner]
    assert not Hand.objects.filter(result__isnull=True).exists()


def test_a_second_tap_on_the_same_prompt_changes_nothing(table, host):
    once = services.call(table, host.pk, table.prompt, "no_hay_mus")
    with pytest.raises(TableRefusedError) as refused:
        services.call(table, host.pk, table.prompt, "paso")

    assert refused.value.refusal is TableRefusal.TOO_LATE
    assert store.load(table.match_id) == once


def test_a_call_is_judged_by_the_stored_table_not_by_a_stale_one(table, rival):
    current = say(table.match_id, "0 mus")
    assert services.call(table, rival.pk, current.prompt, "mus").hand.to_act == (2,)


def test_someone_without_a_seat_cannot_call(table, outsider):
    with pytest.raises(TableRefusedError, match="NOT_SEATED"):
        services.call(table, outsider.pk, table.prompt, "mus")


def test_each_call_is_stored_with_its_author(host):
    table = redeal(services.start_match(Setup(), [store.person_of(host), None, None, None]).match_id)
    pacer.take(say(table.match_id, "0 mus"), pacer.Step(timezone.now(), pacer.Task.CALL, 1))

    assert Hand.objects.get().authors == [
        {"source": "player", "player": host.pk},
        {"source": "bot", "level": "normal"},
    ]


def test_a_sena_is_decided_once_and_leaves_the_version_alone(table, host):
    sent = services.send_sena(table, host.pk, Sena.TRES_REYES)
    assert (store.load(table.match_id), sent.version) == (sent, table.version)


def test_a_page_cannot_date_a_sena_further_back_than_the_network_allows(table, host):
    before = timezone.now()
    [sent] = services.send_sena(table, host.pk, Sena.TRES_REYES, began=before.timestamp() - 60).senas
    assert (before - sent.at).total_seconds() <= 0.301


def test_a_step_taken_by_two_processes_happens_once(host):
    table = redeal(services.start_match(Setup(), [store.person_of(host), None, None, None]).match_id, mano=1)
    for task in (pacer.Task.SENA, pacer.Task.CALL) * 2:
        pacer.take(table, pacer.Step(timezone.now(), task, 1))

    stored = store.load(table.match_id)
    assert (len(stored.senas), len(stored.hand.calls)) == (1, 1)


def test_a_stand_in_decided_before_a_return_is_not_written_after_it(table, host):
    services.come_back_together(table, [host.pk], waking=False)
    assert not pacer.take(table, pacer.Step(timezone.now(), pacer.Task.STAND_IN, 0)).chairs[0].stand_in


@pytest.mark.django_db(transaction=True)
def test_four_simultaneous_discards_all_count(table, players):
    for round_number in range(1, 6):
        known = say(table.match_id, *MUS)
        at_once(
            *(
                lambda player=player, cards=cards, known=known: services.call(
                    known, player.pk, known.prompt, f"descarte {cards[0]}"
                )
                for player, cards in zip(players, known.hand.cards, strict=True)
            )
        )
        assert store.load(table.match_id).hand.mus_rounds == round_number


@pytest.mark.django_db(transaction=True)
def test_two_partners_answering_at_once_give_one_outcome(table, rival, other_rival):
    known = say(table.match_id, "0 no_hay_mus", "0 envido 2")
    outcomes = at_once(
        lambda: services.call(known, rival.pk, known.prompt, "quiero"),
        lambda: services.call(known, other_rival.pk, known.prompt, "envido 5"),
    )

    [accepted] = [outcome for outcome in outcomes if not isinstance(outcome, Exception)]
    [refused] = [outcome for outcome in outcomes if isinstance(outcome, Exception)]
    assert refused.refusal is TableRefusal.TOO_LATE
    assert store.load(table.match_id) == accepted
    assert len(accepted.hand.calls) == 3
