"""Export, merging and deletion each handle every relation to `Player`, whichever app adds it."""

import json

import pytest
from django.apps import apps
from django.db import connection, models

from accounts.models import Player
from mus_site.personal_data.erasure import erase
from mus_site.personal_data.export import export_of
from mus_site.personal_data.merge import merge
from tests.accounts import relations
from tests.factories import PlayerFactory

#: A private link must never bring an operator's rights with it, nor a pairing code lead to another player.
DROPPED_BY_A_MERGE = [
    "accounts.Pairing.player",
    "accounts.Player_groups.player",
    "accounts.Player_user_permissions.player",
]
#: No other number or token in the database looks like it.
CONSPICUOUS_ID = 918273645


@pytest.fixture
def player(db):
    return relations.with_a_row_in_every_relation(PlayerFactory(name="Ane"))


def test_every_relation_is_tried(player):
    assert relations.untried(player) == []


def test_the_export_shows_every_relation(player):
    assert relations.not_exported(player) == []


def test_a_merge_moves_every_relation(player):
    assert sorted(relations.not_merged(player)) == DROPPED_BY_A_MERGE


def test_a_deletion_clears_every_relation_and_spares_the_others_rows(player):
    assert relations.not_deleted(player) == []


@pytest.mark.parametrize(
    "remove", [erase, lambda player: merge(player, PlayerFactory())], ids=["erase", "merge"]
)
def test_no_column_keeps_the_id_of_a_player_who_is_gone(db, remove):
    player = relations.with_a_row_in_every_relation(PlayerFactory(pk=CONSPICUOUS_ID))
    assert {"games_hand", "games_match", "stats_companion"} < set(relations.tables_that_hold(CONSPICUOUS_ID))
    remove(player)
    assert relations.tables_that_hold(CONSPICUOUS_ID) == []


def test_the_export_says_what_each_relation_holds(player):
    data = json.loads(export_of(player))
    hosted, [companion, *_] = data["rooms"][0], data["partners_and_rivals"]
    assert (hosted["host"], len(hosted["muted"])) == (True, 1)
    assert companion == {"name": "Normal computer", "partner": True, "played": 1, "won": 1}
    assert data["matches"][0]["hands"][0]["counts"] == player.hand_results.get().counts
    assert [seat["position"] for seat in data["seats_promised"]] == [1]
    assert data["operator"]["permissions"] == ["view_room"]


@pytest.fixture
def new_model(transactional_db):
    """Adds a model and its tables, as a new app would."""
    registered, made = apps.all_models["stats"], []
    known = set(registered)

    def add(name, **fields):
        meta = type("Meta", (), {"app_label": "stats"})
        made.append(type(name, (models.Model,), {"__module__": __name__, "Meta": meta, **fields}))
        with connection.schema_editor() as editor:
            editor.create_model(made[-1])
        return made[-1]

    yield add
    with connection.schema_editor() as editor:
        for model in reversed(made):
            editor.delete_model(model)
    for name in set(registered) - known:
        del registered[name]
    apps.clear_cache()


def hidden_key(on_delete, **options):
    return models.ForeignKey(Player, on_delete, related_name="+", **options)


def test_a_new_cascading_model_and_a_new_many_to_many_are_caught(new_model, player):
    badge = new_model("Badge", owner=hidden_key(models.CASCADE))
    club = new_model("Club", members=models.ManyToManyField(Player, related_name="+"))
    new = ["stats.Badge.owner", "stats.Club_members.player"]
    assert relations.untried(player) == new

    badge.objects.create(owner=player)
    club.objects.create().members.add(player)
    assert (relations.untried(player), relations.not_exported(player)) == ([], new)
    assert set(relations.not_merged(player)) == {*new, *DROPPED_BY_A_MERGE}


def test_a_deletion_that_leaves_a_row_or_takes_anothers_is_caught(new_model, player, rival):
    note = new_model("Note", author=hidden_key(models.DO_NOTHING, db_constraint=False))
    club = new_model("Club", founder=hidden_key(models.CASCADE))
    card = new_model("Card", club=models.ForeignKey(club, models.CASCADE), holder=hidden_key(models.CASCADE))
    note.objects.create(author=player)
    card.objects.create(club=club.objects.create(founder=player), holder=rival)
    assert relations.not_deleted(player) == ["stats.Note.author", "stats.Card.holder"]
