from datetime import timedelta

import pytest
from msgspec.structs import replace

from games import pacer
from games.engine.calls import Call, Kind
from games.engine.match import Rules
from games.engine.record import to_record
from games.engine.talk import GOOD, NO_CANDOUR, POOR, Phrase
from games.pacer import Step, Task
from games.state import moves, seating, talking
from games.state.refusals import TableRefusal, TableRefusedError
from games.state.table import Exit, Setup
from games.table import frames
from games.table.sight import sight_of
from tests.tables import HANDS, NOON, PEOPLE, after, moment, unstored_table

QUIET = Setup(Rules(senas=False))
ALONE = (PEOPLE[0], None, None, None)
CUT = "0 no_hay_mus"
TO_PARES = (CUT, *[f"{seat} paso" for seat in range(4)] * 2)
#: Seat 2 has juego of 40: worth cutting on, and nothing special.
MIDDLING = ("4o 5c 6c 7c", "1c 1e 7o 5o", "12o 11o 10o 10c", "4c 4e 6o 7e")


def said(table, seat, phrase, prompt=None):
    return talking.say(table, moment(), PEOPLE[seat].id, prompt or table.prompt, phrase)


def spoken(table):
    return [(one.seat, one.phrase) for one in table.talk]


def refusal_of(*arguments, **options):
    with pytest.raises(TableRefusedError) as refused:
        said(*arguments, **options)
    return refused.value.refusal


def bubbles(table, viewer):
    regions = frames.frames_since(sight_of(table, viewer, 0, None), 0)[-1].regions
    return [(bubble := regions[f"talk-{seat}"].bubble) and bubble.text for seat in range(4)]


def test_talk_changes_neither_the_turn_nor_the_prompt_nor_the_record_nor_the_clock():
    before = unstored_table(setup=Setup(turn_clock=30))
    table = said(said(before, 0, Phrase.CORTO), 2, Phrase.CORTA)

    assert spoken(table) == [(0, Phrase.CORTO), (2, Phrase.CORTA)]
    assert replace(table, talk=()) == before


def test_hasta_mi_companero_is_a_plain_paso_in_the_record():
    table = after(unstored_table(), CUT)
    invited = said(table, 0, Phrase.HASTA_MI_COMPANERO)

    assert to_record(invited.hand) == to_record(after(table, "0 paso").hand)
    assert bubbles(invited, 1)[0] == "Hasta mi compañero"


@pytest.mark.parametrize(
    ("calls", "by_seat"),
    [
        ((), {0: "corto"}),
        (("0 mus", "1 mus", "2 mus", "3 mus"), {}),
        ((CUT,), {0: "hasta_mi_companero llevas"}),
        ((CUT, "0 paso", "1 paso"), {2: "llevas"}),
        ((CUT, "0 envido 2"), {1: "llevas", 3: "llevas"}),
        # Seat 2 has no pares, so there is nobody for seat 0 to talk to.
        (TO_PARES, {}),
        ((CUT, "0 ordago", "1 quiero"), {}),
    ],
)
def test_who_may_say_what(calls, by_seat):
    table = after(unstored_table(), *calls)
    assert {seat: " ".join(may) for seat in range(4) if (may := table.phrases_for(seat))} == by_seat


def test_there_is_no_talk_in_mus_corrido_or_in_the_lesson():
    assert unstored_table(corrido=True).phrases_for(0) == ()
    assert unstored_table(ALONE, Setup(lesson=True)).phrases_for(0) == ()


def test_only_the_partner_answers_and_only_once_before_the_next_call():
    asked = said(after(unstored_table(), CUT), 0, Phrase.LLEVAS)
    answered = said(asked, 2, Phrase.LLEVO)
    refusals = {
        refusal_of(asked, 0, Phrase.LLEVAS),
        refusal_of(asked, 0, Phrase.LLEVO),
        refusal_of(asked, 1, Phrase.LLEVO),
        refusal_of(asked, 2, Phrase.CORTA),
        refusal_of(answered, 2, Phrase.NADA),
        refusal_of(after(asked, "0 paso"), 2, Phrase.LLEVO),
        refusal_of(after(answered, "0 paso", "1 envido 2"), 0, Phrase.LLEVAS),
    }

    assert refusals == {TableRefusal.PHRASE_NOT_NOW}
    assert refusal_of(after(asked, "0 paso"), 2, Phrase.LLEVO, asked.prompt) is TableRefusal.TOO_LATE
    assert refusal_of(unstored_table(ALONE), 2, Phrase.CORTO) is TableRefusal.NOT_SEATED


@pytest.mark.parametrize(
    ("cards", "in_mus", "at_grande"),
    [
        ("12b 3o 3c 1b", Phrase.CORTA, Phrase.LLEVO),
        ("12b 11b 10b 4b", Phrase.TU_VERAS, Phrase.ALGO),
        ("4o 5c 6c 7c", Phrase.DALE_MUS, Phrase.NADA),
    ],
)
def test_a_computer_answers_at_once_and_truthfully(cards, in_mus, at_grande):
    table = unstored_table(ALONE, hands=(*HANDS[:2], cards, HANDS[3]))
    table = said(after(said(table, 0, Phrase.CORTO), CUT), 0, Phrase.LLEVAS)
    assert spoken(table)[1::2] == [(2, in_mus), (2, at_grande)]


def test_a_stand_in_answers_too():
    table = said(seating.stand_in(unstored_table(), 2), 0, Phrase.CORTO)
    assert spoken(table)[1:] == [(2, Phrase.DALE_MUS)]


def test_the_shown_cards_tell_everyone_who_lied():
    table = said(said(after(unstored_table(), CUT), 0, Phrase.LLEVAS), 2, Phrase.LLEVO)
    table = after(table, "0 ordago", "1 quiero")
    assert table.view(1).candour == NO_CANDOUR

    table = moves.go_on(table, moment())
    assert (table.talk, table.view(1).candour[2][POOR][GOOD]) == ((), 1)


def asking_share(table, call):
    return sum(talking.asks_first(replace(table, gaze_seed=str(seed)), call) for seed in range(60)) / 60


def test_a_computer_sometimes_asks_a_person_before_cutting_and_never_a_computer():
    cut, to_seat_two = Call(2, Kind.NO_HAY_MUS), ("0 mus", "1 mus")
    table = after(unstored_table(ALONE, hands=MIDDLING), *to_seat_two)
    fine = after(unstored_table(ALONE, hands=(HANDS[2], HANDS[1], HANDS[0], HANDS[3])), *to_seat_two)

    assert 0.15 < asking_share(table, cut) < 0.5
    assert asking_share(table, Call(2, Kind.MUS)) == 0
    assert asking_share(fine, cut) == 0
    assert asking_share(seating.stand_in(table, 0), cut) == 0
    assert asking_share(talking.ask(table, moment(), 2), cut) == 0


def test_a_computer_sometimes_asks_before_accepting_an_ordago_for_both():
    table = after(unstored_table(ALONE, hands=MIDDLING), CUT, "0 paso", "1 ordago")
    assert 0.5 < asking_share(moves.defer(table, 0, moment()), Call(2, Kind.QUIERO)) < 0.85
    assert asking_share(after(table, "0 no_quiero"), Call(2, Kind.QUIERO)) == 0


def test_a_computer_waits_four_seconds_at_most_and_only_for_someone_who_is_there(settings):
    settings.MUS_PACE = 1
    asked = talking.ask(after(unstored_table(ALONE, QUIET, hands=MIDDLING), "0 mus", "1 mus"), moment(), 2)
    there = {person.id: NOON + timedelta(hours=1) for person in PEOPLE}
    with_a_rival = replace(asked, chairs=unstored_table((*PEOPLE[:2], None, None)).chairs)
    soon = NOON + timedelta(seconds=1)

    assert pacer.next_step(asked, there, NOON) == Step(NOON + timedelta(seconds=4), Task.CALL, 2)
    assert pacer.next_step(said(asked, 0, Phrase.TU_VERAS), there, NOON).at <= soon
    assert pacer.next_step(with_a_rival, there | {PEOPLE[0].id: NOON}, NOON).at <= soon


def test_a_phrase_stays_in_its_bubble_until_the_seat_calls_or_the_lance_ends():
    table = said(after(unstored_table(), CUT, "0 paso", "1 paso"), 2, Phrase.LLEVAS)
    assert bubbles(table, 2) == ["Paso", "Paso", "¿Llevas?", None]

    table = said(table, 0, Phrase.ALGO)
    assert bubbles(table, None) == ["Algo", "Paso", "¿Llevas?", None]
    assert bubbles(table, 2) == ["Algo", "Paso", None, None]
    assert bubbles(after(table, "2 paso"), 2) == ["Algo", "Paso", "Paso", None]
    assert bubbles(after(table, "2 paso", "3 paso"), 2) == [None] * 4


def test_the_log_has_each_phrase_in_its_place_whether_played_or_caught_up_on():
    table = after(said(said(unstored_table(), 0, Phrase.CORTO), 2, Phrase.CORTA), CUT)
    sight = sight_of(said(table, 0, Phrase.HASTA_MI_COMPANERO), 0, 1, None)
    played = [line for frame in frames.frames_since(sight, 0, 0) for line in frame.lines]

    assert played == frames.history(sight)
    assert [line.text.split(": ")[-1] for line in played[1:]] == [
        *("¿Corto?", "Corta", "No hay mus", "Grande", "Paso", "Hasta mi compañero")
    ]


def test_tu_diras_has_its_line_in_the_log_and_leaves_a_question_open():
    asked = said(after(unstored_table(), CUT, "0 envido 2"), 1, Phrase.LLEVAS)
    table = moves.defer(asked, 1, moment())
    sight = sight_of(table, 0, 1, None)
    [news] = frames.frames_since(sight, len(table.hand.events), 1)

    assert news.lines == frames.history(sight)[-1:] == [frames.LogLine("spoken", "Player 2: Tú dirás")]
    assert table.phrases_for(3) == (Phrase.LLEVO, Phrase.ALGO, Phrase.NADA)
    assert refusal_of(asked, 1, Phrase.TU_DIRAS) is TableRefusal.PHRASE_NOT_NOW
    assert bubbles(table, 0)[1] == "Tú dirás"


def test_the_bubble_of_tu_diras_goes_with_its_bet():
    table = moves.defer(after(unstored_table(), CUT, "0 envido 2"), 1, moment())
    assert bubbles(after(table, "3 envido 2", "0 envido 2"), 0)[1] is None


@pytest.mark.parametrize(
    "goes",
    [
        lambda table: seating.depart(table, PEOPLE[2].id, Exit.LEFT, NOON),
        lambda table: seating.stand_in(table, 2),
    ],
)
def test_a_computer_answers_the_question_that_was_put_to_its_seat(goes):
    there = {person.id: NOON + timedelta(hours=1) for person in PEOPLE}
    asked = said(unstored_table(setup=QUIET), 0, Phrase.CORTO)
    assert pacer.next_step(asked, there, NOON) is None

    step = pacer.next_step(table := goes(asked), there, NOON)
    answered = pacer.move_for(table, step)(table, moment())
    assert (step.at, spoken(answered)) == (NOON, [(0, Phrase.CORTO), (2, Phrase.DALE_MUS)])
    assert pacer.next_step(answered, there, NOON) is None
