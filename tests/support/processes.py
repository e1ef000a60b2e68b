"""Small tools for tests that start real servers."""

import contextlib
import os
import shutil
import socket
import subprocess
from pathlib import Path

from tests.support.waiting import wait_until


def find_program(name):
    """Return a server's program, which Debian keeps off an ordinary user's PATH, or None."""
    versions = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    return shutil.which(name, path=os.pathsep.join([*versions, *os.get_exec_path(), "/usr/sbin"]))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def alive(pid):
    """Say whether a process runs. One that has ended but is not yet collected does not."""
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return bool(state.stdout.strip()) and not state.stdout.strip().startswith("Z")


def stop(process, timeout=20):
    process.terminate()
    try:
        process.wait(timeout)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()


@contextlib.contextmanager
def server(argv, *, log: Path, ready, **popen):
    """Run a program from the moment `ready()` is true until the block ends."""
    with log.open("ab") as output:
        process = subprocess.Popen(
            argv, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **popen
        )
    try:
        with contextlib.suppress(AssertionError):
            wait_until(lambda: process.poll() is not None or ready(), timeout=90)
        if process.poll() is not None or not ready():
            raise RuntimeError(f"{argv[0]} did not start:\n{log.read_text()}")
        yield process
    finally:
        stop(process)
