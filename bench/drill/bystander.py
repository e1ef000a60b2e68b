"""One reader in a process of its own, whose waits owe nothing to the crowd's event loop.

Each request has a new connection, so it queues with the handshakes. One that is cut off is sent
again, and is timed from the first try.
"""

import select
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path

PAUSE = 0.02


def start(running: ExitStack, port: int, path: str) -> Callable[[], float]:
    """Start reading. Returns what stops it, and gives its longest wait in seconds."""
    argv = [sys.executable, "-P", str(Path(__file__)), str(port), path]
    process = subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    running.enter_context(process)
    running.callback(process.kill)
    return lambda: float(process.communicate(timeout=90)[0])


def _read(port: int, path: str) -> float:
    longest, began = 0.0, time.monotonic()
    while not select.select([sys.stdin], [], [], PAUSE)[0]:
        connection = HTTPConnection("127.0.0.1", port, timeout=60)
        with closing(connection), suppress(OSError, HTTPException):
            connection.request("GET", path)
            reply = connection.getresponse()
            if reply.read() and reply.status == 200:
                now = time.monotonic()
                longest, began = max(longest, now - began - PAUSE), now
    return max(longest, time.monotonic() - began - PAUSE)


if __name__ == "__main__":
    print(_read(int(sys.argv[1]), sys.argv[2]))
