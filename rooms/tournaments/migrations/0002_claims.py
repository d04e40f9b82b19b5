import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="event",
            name="kind",
            field=models.CharField(
                choices=[
                    ("partners_drawn", "Partners Drawn"),
                    ("drawn", "Drawn"),
                    ("draw_undone", "Draw Undone"),
                    ("paired", "Paired"),
                    ("proposed", "Proposed"),
                    ("confirmed", "Confirmed"),
                    ("entered", "Entered"),
                    ("corrected", "Corrected"),
                    ("cleared", "Cleared"),
                    ("played_online", "Played Online"),
                    ("claimed", "Claimed"),
                    ("claim_referred", "Claim Referred"),
                    ("claim_refused", "Claim Refused"),
                    ("left_table", "Left Table"),
                    ("dropped", "Dropped"),
                    ("late_entry", "Late Entry"),
                    ("withdrew", "Withdrew"),
                    ("reinstated", "Reinstated"),
                    ("substituted", "Substituted"),
                    ("renamed", "Renamed"),
                    ("new_browser", "New Browser"),
                    ("round_timed", "Round Timed"),
                    ("fixture_moved", "Fixture Moved"),
                    ("terms_changed", "Terms Changed"),
                    ("grace_changed", "Grace Changed"),
                    ("won", "Won"),
                ],
                max_length=20,
            ),
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fixture", models.PositiveIntegerField()),
                (
                    "pair",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tournaments.pair"
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("fixture", "pair"), name="one_claim_per_pair")
                ],
            },
        ),
    ]
