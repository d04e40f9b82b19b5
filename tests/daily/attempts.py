"""Daily games, played with scripted cards or with the day's own."""

from datetime import UTC, date, datetime
from random import Random

from games import pacer, services, store
from games.models import Hand, Sena
from rooms.daily.models import Attempt
from rooms.daily.scores import EDITION
from rooms.daily.services import attempts as daily
from rooms.services import membership
from tests.scripts import WIN, play

MONDAY, SUNDAY = date(2020, 6, 1), date(2020, 5, 31)
ALWAYS = datetime.max.replace(tzinfo=UTC)


def start(player, practising=None):
    return daily.practise(player.pk, practising) if practising else daily.play(player.pk)


def go_through(attempt, *hands):
    for calls in hands:
        play(store.load(attempt.match_id), calls)
    return Attempt.objects.get(pk=attempt.pk)


def finish(player, calls=WIN, score=None, practising=None):
    attempt = go_through(start(player, practising), calls)
    if score is not None:
        Attempt.objects.filter(pk=attempt.pk).update(score=score, edition=EDITION)
    return attempt


def give_up(attempt):
    membership.leave(daily.table_of(attempt).pk, attempt.player_id)
    return Attempt.objects.get(pk=attempt.pk)


class Habit:
    """A way to play, as one action after another. What it does follows from what its seat can see."""

    def __init__(self, *calls, signals=False, defers=False):
        self.calls, self.signals, self.defers = calls, signals, defers

    def next_action(self, table, player_id):
        """None if there is nothing that the page would let it do now."""
        view, asked = table.view(0), (table, player_id, table.prompt)
        if table.hand.over:
            return None if table.ready else lambda: services.get_ready(*asked)
        if unsent := [sena for sena in view.allowed_senas if self.signals and sena not in view.senas[0]]:
            return lambda: services.send_sena(table, player_id, unsent[0])
        if not view.legal:
            return None
        if self.defers and table.may_defer(0):
            return lambda: services.defer(*asked)
        words = next((call for call in self.calls if call.split()[0] in view.legal), None)
        return lambda: services.call(*asked, words or f"descarte {view.cards[-1]}")


def play_out(attempt, habit, clock, haste, hands=99):
    """`haste` is how often the player gets in before a computer whose turn has come too."""
    whim, player_id = Random(haste), attempt.player_id
    # Read afresh at each step, as another process would.
    while not (table := store.load(attempt.match_id)).ended and table.hand_number <= hands:
        step = pacer.next_step(table, {player_id: ALWAYS}, clock.read())
        action = habit.next_action(table, player_id)
        if action and (step is None or whim.random() < haste):
            action()
        else:
            clock.now = max(clock.now, step.at)
            pacer.take(table, step)
    return Attempt.objects.get(pk=attempt.pk)


def records(attempt):
    rows = Hand.objects.filter(match=attempt.match_id).exclude(ended_at=None).order_by("number")
    return list(rows.values_list("record", flat=True))


def catches(attempt):
    rows = Sena.objects.filter(hand__match=attempt.match_id).exclude(hand__ended_at=None)
    found = rows.values_list("hand__number", "mus_round", "seat", "sena", "seen_by")
    return {tuple(occasion): seen_by for *occasion, seen_by in found}
