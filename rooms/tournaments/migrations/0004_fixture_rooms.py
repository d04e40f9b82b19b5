import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0003_score_keys")]

    operations = [
        migrations.RenameModel("Sitting", "FixtureRoom"),
        migrations.AlterField(
            "FixtureRoom",
            "tournament",
            models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="fixture_rooms",
                to="tournaments.tournament",
            ),
        ),
    ]
