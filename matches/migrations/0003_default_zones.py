from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

CITIES = ("New_York", "Chicago", "Denver", "Phoenix", "Los_Angeles")


def add_zones(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    zones = apps.get_model("matches", "Zone").objects.using(editor.connection.alias)
    for city in CITIES:
        zones.get_or_create(name=f"America/{city}")


class Migration(migrations.Migration):
    dependencies = [("matches", "0002_warming_and_access")]
    operations = [migrations.RunPython(add_zones, migrations.RunPython.noop)]
