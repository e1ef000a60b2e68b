import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from cachelayer import cached


class Upstream:
    """Answers with `value`, or raises it. Once `hold` is called, the next call blocks."""

    def __init__(self):
        self.value = "first"
        self.calls = 0
        self._hold = False
        self.entered, self.release = threading.Event(), threading.Event()

    def hold(self):
        self._hold = True

    def __call__(self):
        self.calls += 1
        value = self.value
        if self._hold:
            self._hold = False
            self.entered.set()
            assert self.release.wait(20)
        if isinstance(value, Exception):
            raise value
        return value


@pytest.fixture
def upstream(redis):
    upstream = Upstream()
    yield upstream
    upstream.release.set()


@pytest.fixture
def score(upstream):
    @cached("score:{match}", fresh_for=5)
    def score(match: str = "final"):
        return upstream()

    return score


@pytest.fixture
def threads():
    with ThreadPoolExecutor(12) as pool:
        yield pool
