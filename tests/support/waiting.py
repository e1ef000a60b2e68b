import time

from cachelayer import refresh


def wait_until(condition, timeout=20):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
    return result


def settle():
    """Wait until every refresh that this process has started is over."""
    pools = (refresh.leasing, refresh.publishing, refresh.watching, refresh.local)
    while any(pool.jobs.unfinished_tasks for pool in pools):
        for pool in pools:
            pool.jobs.join()
    refresh._not_before.clear()
