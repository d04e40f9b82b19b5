from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_teams_and_former_codes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="reseat_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
    ]
