import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_names_with_enye"), ("tournaments", "0005_names_with_enye")]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="member",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entries",
                to="clubs.member",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                condition=models.Q(("replaced", False)),
                fields=("tournament", "member"),
                name="one_entry_per_member",
            ),
        ),
    ]
