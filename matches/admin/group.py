"""The ready-made group for people who run the site but do not manage its accounts."""

from typing import Any

from django.contrib.auth.models import Group, Permission
from django.db import DEFAULT_DB_ALIAS, connections

NAME = "Operators"


def create_group(using: str = DEFAULT_DB_ALIAS, **kwargs: Any) -> None:
    """Run after a migration, once permissions exist. A group that admins have edited is kept."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return  # only some apps were migrated
    permissions = Permission.objects.using(using).filter(content_type__app_label="matches")
    if permissions.filter(codename="view_dashboard").exists():
        group, created = Group.objects.using(using).get_or_create(name=NAME)
        if created:
            group.permissions.set(permissions)
