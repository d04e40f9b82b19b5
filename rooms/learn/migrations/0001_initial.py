import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0006_links_without_a_creator"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="StudiedMatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ended_at", models.DateTimeField()),
                ("version", models.PositiveSmallIntegerField(default=0)),
                ("counts", models.JSONField(default=dict)),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studied_matches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hand_number", models.PositiveIntegerField()),
                ("event", models.PositiveIntegerField()),
                ("cost", models.FloatField()),
                ("right_in_a_row", models.PositiveSmallIntegerField(default=0)),
                ("due_on", models.DateField(null=True)),
                (
                    "studied",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="learn.studiedmatch",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="studiedmatch",
            index=models.Index(fields=["version", "-ended_at"], name="matches_to_review"),
        ),
        migrations.AddConstraint(
            model_name="studiedmatch",
            constraint=models.UniqueConstraint(fields=("player", "match"), name="one_study_per_match"),
        ),
        migrations.AddConstraint(
            model_name="mistake",
            constraint=models.UniqueConstraint(
                fields=("studied", "hand_number", "event"), name="one_mistake_per_call"
            ),
        ),
    ]
