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
