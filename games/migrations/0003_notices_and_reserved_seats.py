from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_lessons_reviews_and_shares"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="notices",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="reserved",
            field=models.BooleanField(default=False),
        ),
    ]
