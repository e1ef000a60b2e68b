import subprocess
import time
from datetime import UTC, datetime

import pytest
import time_machine
from django.conf import settings
from redis import Redis, RedisError

from cachelayer import metrics, refresh, store
from cachelayer.link import link
from matches import directory
from tests.support.waiting import settle, wait_until


class RedisServer:
    """The Redis that the settings point at."""

    def __init__(self):
        self.client = Redis(unix_socket_path=str(settings.REDIS_SOCKET), retry=None)

    def start(self):
        self.process = subprocess.Popen(
            ["redis-server", "--port", "0", "--unixsocket", settings.REDIS_SOCKET, "--save", ""],
            stdout=subprocess.DEVNULL,
        )
        wait_until(self._answers)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return self.client.ping()
        except RedisError:
            return False


@pytest.fixture(scope="session")
def redis_server():
    server = RedisServer()
    server.start()
    yield server
    metrics._process.gauges.clear()
    metrics.flush()  # or its thread would find Redis gone, and log that as the tests exit
    server.stop()


@pytest.fixture
def redis(redis_server, monkeypatch):
    """An empty Redis. Refreshes run on this process's threads, where the test's clock applies."""
    monkeypatch.setattr(refresh.broker, "app", None)
    wait_until(lambda: not link.is_down)
    metrics.flush()
    redis_server.client.flushall()
    store.last_copies.clear()
    refresh._not_before.clear()
    yield redis_server.client
    settle()


@pytest.fixture(autouse=True)
def _no_leagues_left_over(monkeypatch):
    """A rolled-back test sends no signal, so its leagues would linger for a second."""
    monkeypatch.setattr(directory._Holder, "read_at", 0)


class Clock:
    def __init__(self, traveller):
        self._traveller = traveller

    def advance(self, seconds):
        self.move_to(datetime.fromtimestamp(time.time() + seconds, UTC))

    def move_to(self, moment):
        self._traveller.move_to(moment)


@pytest.fixture
def clock():
    """Wall time that stands still until the test moves it."""
    with time_machine.travel(datetime.now(UTC).replace(microsecond=0), tick=False) as traveller:
        yield Clock(traveller)
