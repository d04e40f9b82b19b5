from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.jobs import runner
from games.models import Hand
from stats import rebuild_job, recount
from stats.models import Career, HandResult
from tests.scripts import QUIET, WIN, begin, play, statistics


@pytest.mark.parametrize(("options", "recounted"), [((), 1), (("--afresh",), 3)])
def test_a_rebuild_that_was_killed_goes_on_where_it_was(host, monkeypatch, options, recounted):
    *_, last = (play(begin(host), WIN) for _ in range(3))
    before, counted = statistics(), []
    HandResult.objects.all().delete(), Career.objects.all().delete()

    def killed_at_the_last(match_id):
        if match_id == last.match_id:
            raise KeyboardInterrupt
        recount.recount_match(match_id)

    monkeypatch.setattr(runner, "SAVE_SECONDS", -1)
    monkeypatch.setattr(rebuild_job, "recount_match", killed_at_the_last)
    with pytest.raises(KeyboardInterrupt):
        call_command("rebuild_stats")

    monkeypatch.setattr(rebuild_job, "recount_match", lambda one: counted.append(recount.recount_match(one)))
    call_command("rebuild_stats", *options, stdout=(output := StringIO()))
    assert (len(counted), statistics()) == (recounted, before)
    assert output.getvalue() == "Rebuilt. Matches: 3. Players: 1.\n"


@pytest.mark.parametrize("record", [{}, {"calls": ["nonsense"]}, {"calls": [7]}])
def test_a_later_hand_that_cannot_be_read_does_not_stop_the_rebuild(host, record):
    play(play(begin(host), QUIET), WIN)
    Hand.objects.filter(number=2).update(record=record)
    with pytest.raises(CommandError, match="hand 2"):
        call_command("rebuild_stats", stdout=StringIO())
    assert host.hand_results.count() == 2
