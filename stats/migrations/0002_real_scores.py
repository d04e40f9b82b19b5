from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery


def use_real_scores(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A game won by órdago was stored as if its winners had reached the target."""
    results = apps.get_model("stats", "MatchResult").objects.using(schema_editor.connection.alias)
    last_hand = apps.get_model("games", "Hand").objects.filter(
        match=OuterRef("match"), number=OuterRef("number")
    )
    games = results.filter(length="game", match__winner__isnull=False).annotate(
        target=F("match__target"), ending=Subquery(last_hand.values("result"))
    )
    for pk, stored, target, ending in list(games.values_list("pk", "score", "target", "ending")):
        if stored and (counted := ending["score"][ending["winner"]]) < target:
            score = [counted if piedras == target else piedras for piedras in stored]
            results.filter(pk=pk).update(score=score, by_ordago=True)


class Migration(migrations.Migration):
    dependencies = [("games", "0002_lessons_reviews_and_shares"), ("stats", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="matchresult", name="by_ordago", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(use_real_scores, migrations.RunPython.noop),
    ]
