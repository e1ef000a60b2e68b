"""The `scorecast` command, which is also `manage.py`."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorecast.settings")
    try:
        django.setup()  # left to itself, Django hides a bad setting behind "Unknown command"
        execute_from_command_line(["scorecast", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"scorecast: {error}")
    except OperationalError as error:
        reason = str(error).partition("\n")[0]
        sys.exit(f"scorecast: cannot use the database (DATABASE_URL): {reason}")
