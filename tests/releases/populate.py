"""Puts a row in every table. `record` runs this with a release's code, in that code's folder."""

import base64
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django
import time_machine
from django.apps import apps
from django.core.management import call_command
from django.test import Client

NOW = datetime(2026, 1, 10, 12, tzinfo=UTC)
PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="  # noqa: E501


def rows(model):
    return apps.get_model(model).objects


def add_leagues():
    leagues = rows("matches.League")
    leagues.create(slug="demo", name="Demo", provider="demo", source="soccer")
    call_command("import_cricsheet", "cup", "cricsheet", verbosity=0)
    leagues.create(
        slug="nfl", name="NFL", provider="espn", source="football/nfl", enabled=False, position=3
    )
    cup = leagues.get(slug="cup")
    cup.notices.create(text="Scores are checked on Mondays ✓")
    cup.notices.create(text="Played at the reserve ground", match_id="1")
    rows("archive.Replay").create(
        match=rows("archive.Match").get(key="2"),
        started=NOW,
        seconds_per_step=6,
        expires=NOW + timedelta(seconds=10),
    )


def add_site():
    rows("matches.Site").create(
        name="Zoë's scores",
        logo=base64.b64decode(PIXEL),
        logo_type="image/png",
        logo_version="0123456789abcdef",
    )
    rows("matches.Zone").create(name="Asia/Kolkata")
    run = rows("matches.Run").create(
        trigger="admin", username="owner", leagues=["cup"], state="finished", planned=1, done=1
    )
    run.steps.create(
        league="Invented Cup", subject="Kolkata", outcome="warm", seconds=0.25, calls=2
    )


def add_people():
    owner = rows("auth.User").create_superuser("owner", password="an invented password")
    helper = rows("auth.User").create_user("helper", is_staff=True)
    helper.groups.set(rows("auth.Group").all())
    helper.user_permissions.add(rows("auth.Permission").get(codename="change_site"))
    rows("admin.LogEntry").log_actions(owner.pk, rows("matches.Site").all(), action_flag=1)
    Client().force_login(owner)
    rows("matches.LoginAttempt").create(account="0" * 64, network="192.0.2.1")


if __name__ == "__main__":
    django.setup()
    assert Path(apps.get_app_config("matches").path).parent == Path.cwd(), "not the release's code"
    with time_machine.travel(NOW, tick=False):
        call_command("migrate", verbosity=0)
        add_leagues()
        add_site()
        add_people()
    call_command("spectacular", "--format", "openapi-json", "--file", "schema.json")
