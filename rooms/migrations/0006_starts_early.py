from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rooms", "0005_places_without_seats")]

    operations = [
        migrations.AddField(
            model_name="member", name="starts_early", field=models.BooleanField(default=False)
        )
    ]
