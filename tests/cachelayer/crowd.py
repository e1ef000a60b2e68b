"""A project of its own, with a Celery app, whose processes each read with 25 threads at once."""

import json
import os
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor

import django
from celery import Celery
from django.conf import settings
from redis import Redis

SOCKET = os.environ["CROWD_REDIS"]
THREADS = 25
cache = {"BACKEND": "django_redis.cache.RedisCache", "LOCATION": f"unix://{SOCKET}"}
settings.configure(
    INSTALLED_APPS=["cachelayer"], CACHES={"default": cache}, CACHELAYER={"WORKER_GRACE": 30}
)
app = Celery("crowd", broker=f"redis+socket://{SOCKET}?virtual_host=2")
django.setup()

from cachelayer import Failure, Unavailable, cached  # noqa: E402
from cachelayer.core import flight  # noqa: E402
from cachelayer.store.lease import Lease  # noqa: E402

redis = Redis(unix_socket_path=SOCKET, socket_timeout=None)


@cached("crowd:{case}", fresh_for=600)
def answer(case: str) -> str:
    """Blocks until the test says what it gives."""
    redis.rpush(f"loads:{case}", os.getpid())
    outcome = redis.blpop(f"outcome:{case}", 30)[1].decode()
    if outcome == "fail":
        raise Failure("HTTP 500")
    return outcome


def announce_waiting():
    class Joined(Future):
        def result(self, timeout=None):
            if not self.done():
                redis.incr("waiting")
            return super().result(timeout)

    wait = Lease.wait
    flight.Future = Joined
    Lease.wait = lambda *args: (redis.incr("waiting"), wait(*args))


def main():
    announce_waiting()
    barrier = threading.Barrier(THREADS)

    def read(case):
        barrier.wait()
        try:
            return answer(case)
        except Unavailable as error:
            return f"unavailable: {error}"

    with ThreadPoolExecutor(THREADS) as pool:
        for case in sys.stdin:
            print(json.dumps(list(pool.map(read, [case.strip()] * THREADS))), flush=True)
