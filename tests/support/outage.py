import signal
from contextlib import contextmanager


@contextmanager
def stopped(redis_server):
    redis_server.stop()
    try:
        yield
    finally:
        redis_server.start()


@contextmanager
def frozen(process):
    """Have a process accept connections and never answer."""
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)
