from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from scorecast.launcher import database


class Command(createsuperuser.Command):
    """Django's command, made to work before the first `up`."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        super().handle(*args, **options)
