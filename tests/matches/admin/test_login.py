import pytest
from django.contrib.auth.models import User
from django.test import Client

from matches.admin import login
from matches.models import LoginAttempt
from tests.support.outage import stopped

RIGHT = "long-gloves"


@pytest.fixture(autouse=True)
def keeper(db):
    User.objects.create_superuser("keeper", password=RIGHT)


def try_login(password="wrong", username="keeper", address="192.0.2.1"):
    form = {"username": username, "password": password}
    return Client().post("/admin/login/", form, REMOTE_ADDR=address).status_code


def test_five_failures_shut_out_even_the_right_password_for_a_quarter_hour(clock):
    assert [try_login() for _ in range(6)] == [200] * 5 + [429]
    clock.advance(899)
    assert try_login(RIGHT) == try_login(RIGHT, "KEEPER") == 429
    clock.advance(1)
    assert try_login(RIGHT) == 302


def test_a_stranger_cannot_lock_the_admin_out_from_elsewhere():
    for _ in range(7):
        try_login()
    assert try_login(RIGHT, address="192.0.2.2") == 302
    assert try_login() == 429


def test_one_address_cannot_work_through_many_usernames():
    assert [try_login(username=f"user{n}") for n in range(21)] == [200] * 20 + [429]


def test_a_login_whose_password_is_still_being_checked_already_counts(monkeypatch):
    for _ in range(4):
        try_login()
    meanwhile = []

    def check_password(user, password):
        meanwhile.append(try_login(RIGHT))
        return False

    monkeypatch.setattr(User, "check_password", check_password)
    assert (try_login(), meanwhile) == (200, [429])


def test_an_ipv6_network_counts_as_one_address():
    assert [try_login(address=f"2001:db8::{n}") for n in range(6)][-1] == 429
    assert try_login(address="2001:db8:0:1::1") == 200


def test_logging_in_forgives_only_that_accounts_failures():
    try_login()
    try_login(username="other")
    assert try_login(RIGHT) == 302
    assert LoginAttempt.objects.count() == 1


def test_the_record_of_failures_is_bounded_in_rows_and_age(monkeypatch, clock):
    monkeypatch.setattr(login, "MOST_ROWS", 3)
    for n in range(6):
        try_login(address=f"192.0.2.{n}")
    assert LoginAttempt.objects.count() == 3
    clock.advance(900)
    try_login()
    assert LoginAttempt.objects.count() == 1


def test_logins_work_and_are_throttled_without_redis(redis, redis_server):
    with stopped(redis_server):
        assert try_login(RIGHT) == 302
        assert [try_login() for _ in range(6)][-1] == 429


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 5000])
def test_a_malformed_username_gets_the_form_back(username):
    assert try_login(username=username) == 200
