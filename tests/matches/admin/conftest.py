from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client


@pytest.fixture
def operator(provider):
    """A member of the ready-made group who is logged in, and is no superuser."""
    user = User.objects.create_user("keeper", is_staff=True)
    user.groups.add(Group.objects.get(name="Operators"))
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def press(operator):
    """Post a form, and return the text of the page that follows."""
    return lambda path, **data: operator.post(f"/admin/{path}", data, follow=True).text


class _Inputs(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.values, self._select = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            self.values[self._select] = given["value"]
        elif tag == "input" and given.get("type") == "checkbox":
            self.values |= {given["name"]: "on"} if "checked" in given else {}
        elif tag == "input" and given.get("type") not in ("submit", "file") and "name" in given:
            self.values[given["name"]] = given.get("value", "")


@pytest.fixture
def open_form(operator):
    """Open a page, and return what a browser would send if it were saved untouched."""
    return lambda path: _Inputs(operator.get(f"/admin/{path}").text).values
