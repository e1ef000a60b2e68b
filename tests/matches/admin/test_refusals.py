import pytest
from django.contrib.auth.models import Group, Permission, User
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from matches.models import Run

REFRESH = "/api/v1/leagues/nfl/home/refresh/"
WAY_BACK = '<a href="/admin/">Back to the admin</a>'


@pytest.fixture
def guest(client, db):
    """Staff with no permission, logged in to `client`."""
    user = User.objects.create_user("guest", is_staff=True)
    client.force_login(user)
    return user


@pytest.mark.parametrize("path", ["warm/", "reset-breaker/", "test/1/", "look-up/change/"])
def test_logging_in_after_pressing_a_button_leads_to_the_dashboard(nfl, client, path):
    User.objects.create_superuser("keeper", password="long-gloves")
    login = client.post(f"/admin/{path}").url
    page = client.post(login, {"username": "keeper", "password": "long-gloves"}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"]) == (200, "/admin/")
    assert "nothing was done" in page.text
    assert not Run.objects.exists()


def test_logging_in_still_leads_to_the_page_that_was_asked_for(db, client):
    User.objects.create_superuser("keeper", password="long-gloves")
    login = client.get("/admin/matches/league/").url
    done = client.post(login, {"username": "keeper", "password": "long-gloves"})
    assert done.url == "/admin/matches/league/"


def test_every_refused_page_has_a_way_back(nfl, guest, client, operator):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = operator.cookies
    refused = [
        client.get("/admin/matches/league/"),
        client.post("/admin/warm/"),
        strict.post("/admin/warm/"),
        operator.get("/admin/warm/"),
        operator.post("/admin/look-up/change/", {"league": "gone", "match": "1"}),
        operator.get("/admin/matches/run/99/change/"),
    ]
    assert [page.status_code for page in refused] == [403, 403, 403, 405, 400, 404]
    assert [WAY_BACK in page.text for page in refused] == [True] * 6


@pytest.mark.parametrize(
    ("method", "path", "permission"),
    [("GET", "/metrics", "view_metrics"), ("POST", REFRESH, "refresh_home")],
)
def test_staff_need_a_permission_outside_the_admin_too(
    nfl, guest, client, operator, method, path, permission
):
    refused = client.generic(method, path)
    assert (refused.status_code, f"matches.{permission}" in refused.text) == (403, True)
    guest.user_permissions.add(Permission.objects.get(codename=permission))
    assert client.generic(method, path).status_code == 200
    assert operator.generic(method, path).status_code == 200


def test_an_upgrade_keeps_what_staff_could_do_and_adds_nothing_else(transactional_db):
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    MigrationExecutor(connection).migrate([("matches", "0003_default_zones")])
    Permission.objects.filter(codename__in=["view_metrics", "refresh_home"]).delete()
    staff, other = User.objects.create(username="a", is_staff=True), User.objects.create()
    editors = Group.objects.create(name="Editors")
    MigrationExecutor(connection).migrate(latest)
    assert staff.get_all_permissions() == {"matches.view_metrics", "matches.refresh_home"}
    assert not other.get_all_permissions()
    assert not editors.permissions.exists()
    assert Group.objects.get(name="Operators").permissions.filter(codename="view_metrics").exists()
