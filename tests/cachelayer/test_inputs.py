"""Age stays honest when one cached function builds on another."""

import time

import pytest

from cachelayer import Failure, Slot, Unavailable, cached, loading, peek
from tests.support.waiting import settle


@pytest.fixture
def page(score):
    return cached("page", fresh_for=15)(lambda: f"page of {score()}")


def test_a_stale_input_is_refreshed_before_it_is_built_on(page, score, upstream, clock):
    score()
    upstream.value = "second"
    clock.advance(5)
    assert page() == "page of second"


def test_a_stale_fallback_cannot_renew_what_is_built_on_it(page, upstream, clock):
    page()
    upstream.value = Failure("HTTP 500")
    clock.advance(60)
    page()
    settle()
    reading = page.at().read()
    assert (reading.value, reading.state, reading.age) == ("page of first", "stale", 60)
    settle()
    assert upstream.calls == 2  # stale, and yet resting


def test_an_optional_input_may_be_stale_without_dating_the_result(score, upstream, clock):
    page = cached("page", fresh_for=15)(lambda: score.at().read(optional=True).value)
    score()
    upstream.value = Failure("HTTP 500")
    clock.advance(60)
    reading = page.at().read()
    assert (reading.value, reading.state, reading.age) == ("first", "hit", 0)


def test_a_result_with_a_gap_is_never_fresh(redis):
    page = cached("page", fresh_for=15)(lambda: loading().has_gap())
    page()
    assert page.at().read().state == "stale"


def test_a_missing_input_does_not_open_the_breaker_of_what_needs_it(page, score, upstream, clock):
    upstream.value = Failure("HTTP 500")
    for _ in range(3):
        with pytest.raises(Unavailable):
            score()
    clock.advance(59)
    for _ in range(3):
        with pytest.raises(Unavailable):
            page()
    upstream.value = "back"
    clock.advance(1)
    assert page() == "page of back"


def test_a_filled_entry_can_be_older_than_its_load(redis, clock):
    score = Slot("score:{match}", int)

    @cached("dated", fresh_for=60)
    def board() -> None:
        loading().fill(score.at(match="1"), 3, 5, as_of=time.time() - 40)

    board()
    (reading,) = peek(score.at(match="1"))
    assert (reading.state, reading.age, reading.fresh_for) == ("hit", 40, 5)


def test_a_result_can_outlive_what_it_filled_and_still_refresh_it(redis, clock):
    score, loads = Slot("score:{match}", int), []

    @cached("outliving", fresh_for=60)
    def board() -> None:
        loads.append(1)
        loading().fill(score.at(match="1"), len(loads), 5)
        loading().fresh_for = 60

    board()
    clock.advance(6)
    assert board.at().read().state == "hit"
    peek(score.at(match="1"))
    settle()
    assert peek(score.at(match="1"))[0].value == 2
