"""4 processes of 25 threads, a real Redis and a real Celery worker."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from django.conf import settings

from tests.support.stack import ROOT
from tests.support.waiting import wait_until

WORKER = "-m celery -A tests.cachelayer.crowd worker -P threads --without-mingle --without-gossip"


@pytest.fixture(scope="module")
def crowd(redis_server):
    env = os.environ | {"CROWD_REDIS": str(settings.REDIS_SOCKET)}
    env.pop("DJANGO_SETTINGS_MODULE", None)
    redis_server.client.flushall()
    with ExitStack() as stack:

        def start(*args, **pipes):
            process = subprocess.Popen([sys.executable, *args], env=env, cwd=ROOT, **pipes)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        worker = start(*WORKER.split(), stdout=subprocess.DEVNULL)
        readers = [
            start("-c", "from tests.cachelayer.crowd import main; main()", **pipes)
            for _ in range(4)
        ]
        yield SimpleNamespace(worker=worker, readers=readers, redis=redis_server.client)


def ask(crowd, case):
    crowd.redis.delete("waiting")
    for reader in crowd.readers:
        print(case, file=reader.stdin, flush=True)


def answers(crowd):
    return [answer for reader in crowd.readers for answer in json.loads(reader.stdout.readline())]


def finish_once_all_wait(crowd, case, outcome):
    wait_until(lambda: crowd.redis.get("waiting") == b"99", timeout=60)
    crowd.redis.rpush(f"outcome:{case}", outcome)


def loaders(crowd, case):
    return [int(pid) for pid in crowd.redis.lrange(f"loads:{case}", 0, -1)]


def test_a_cold_key_is_loaded_once(crowd):
    ask(crowd, "cold")
    finish_once_all_wait(crowd, "cold", "loaded")
    assert answers(crowd) == ["loaded"] * 100
    assert len(loaders(crowd, "cold")) == 1


def test_a_cold_key_that_fails_is_loaded_once(crowd):
    ask(crowd, "failing")
    finish_once_all_wait(crowd, "failing", "fail")
    assert answers(crowd) == ["unavailable: HTTP 500"] * 100
    assert len(loaders(crowd, "failing")) == 1


def test_a_stale_key_is_loaded_once_by_the_worker_with_nobody_waiting(crowd):
    ask(crowd, "stale")
    finish_once_all_wait(crowd, "stale", "old")
    answers(crowd)
    (key,) = crowd.redis.keys("*:entry:crowd:stale@*")
    stamp = int(crowd.redis.get(key)[:16])
    crowd.redis.set(*crowd.redis.keys("*:mark:crowd:stale"), f"0 {stamp + 1} 0")  # expired
    crowd.redis.delete("loads:stale")

    ask(crowd, "stale")
    assert answers(crowd) == ["old"] * 100  # while the load cannot yet have ended
    wait_until(lambda: loaders(crowd, "stale"))
    crowd.redis.rpush("outcome:stale", "new")
    wait_until(lambda: b"new" in crowd.redis.get(key))
    ask(crowd, "stale")
    assert answers(crowd) == ["new"] * 100
    assert loaders(crowd, "stale") == [crowd.worker.pid]
