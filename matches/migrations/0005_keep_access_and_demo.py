from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

# Each new permission, with its name and the permission for the same thing inside the admin.
PERMISSIONS = [
    ("view_metrics", "Can read /metrics", "view_dashboard"),
    ("refresh_home", "Can rebuild a home through the API", "add_run"),
]


def grant(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """Being staff was enough for both, so today's staff keep them."""
    types, permissions, users, groups = (
        apps.get_model(label).objects.using(editor.connection.alias)
        for label in ("contenttypes.ContentType", "auth.Permission", "auth.User", "auth.Group")
    )
    cache, _ = types.get_or_create(app_label="matches", model="cache")
    for codename, name, twin in PERMISSIONS:
        # Django itself creates permissions only after the last migration.
        permission, _ = permissions.get_or_create(
            content_type=cache, codename=codename, defaults={"name": name}
        )
        permission.user_set.add(*users.filter(is_staff=True))
        twins = permissions.filter(content_type__app_label="matches", codename=twin)
        permission.group_set.add(*groups.filter(permissions__in=twins))


def mark_launched(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """The demo has already made way for these, enabled or not."""
    leagues = apps.get_model("matches", "League").objects.using(editor.connection.alias)
    leagues.exclude(provider="demo").update(launched=True)


class Migration(migrations.Migration):
    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("matches", "0004_launched_and_permissions"),
    ]
    operations = [
        migrations.RunPython(grant, migrations.RunPython.noop),
        migrations.RunPython(mark_launched, migrations.RunPython.noop),
    ]
