from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0012_not_before"),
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
                    ("waiting", "Waiting"),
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
                    ("new_organiser", "New Organiser"),
                    ("won", "Won"),
                ],
                max_length=20,
            ),
        ),
    ]
