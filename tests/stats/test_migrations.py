from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from stats.models import MatchResult
from tests.scripts import PASS_ON, PASSES, QUIET, WIN, begin, play, statistics


def test_results_that_were_stored_with_an_invented_forty_get_their_real_score(host, rival):
    by_ordago = play(play(begin(host, rival), QUIET), WIN).match_id
    play(begin(host, rival), f"0 no_hay_mus, {PASSES}, {PASS_ON}", score=(39, 12))
    right = statistics()
    for player, released in ((host, [40, 5]), (rival, [5, 40])):
        MatchResult.objects.filter(match=by_ordago, player=player).update(score=released, by_ordago=False)

    migration = import_module("stats.migrations.0002_real_scores")
    migration.use_real_scores(apps, SimpleNamespace(connection=connection))
    assert statistics() == right
    assert sorted(result["score"] for result in right["MatchResult"]) == [[4, 5], [5, 4], [12, 40], [40, 12]]
