from django.apps.registry import Apps
from django.db import migrations

from accounts.text import folded


def fold_again(apps: Apps, _editor: object) -> None:
    """Names that differed still differ, so no two can collide."""
    rows = apps.get_model("tournaments", "Entrant").objects
    for pk, name in list(rows.filter(name__regex="[ñÑ]").values_list("pk", "name")):
        rows.filter(pk=pk).update(folded=" ".join(folded(name).split()))


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0004_fixture_rooms")]

    operations = [migrations.RunPython(fold_again, migrations.RunPython.noop)]
