import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from matches.monitoring.connections import measure
from tests.support.waiting import wait_until


def held(state):
    return measure().get(("connections", state), 0)


def hold_a_connection(release):
    connection.ensure_connection()
    release.wait(20)
    connection.close()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="only PostgreSQL has a pool")
def test_threads_beyond_the_pool_are_counted_as_waiting(db):
    size, release = connection.pool.max_size, threading.Event()
    with ThreadPoolExecutor(size + 2) as threads:
        for _ in range(size + 2):
            threads.submit(hold_a_connection, release)
        wait_until(lambda: (held("in_use"), held("waiting")) == (size, 3))
        release.set()
    assert (held("in_use"), held("waiting")) == (1, 0)
