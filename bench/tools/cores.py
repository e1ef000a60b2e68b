"""Servers on one core and the load on another, and what a server's processes use. Linux only."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ALL = sorted(os.sched_getaffinity(0))
SERVER, LOAD = _ALL[0], _ALL[-1]


def family(pid: int) -> list[int]:
    """List a process and all its descendants."""
    if pid < 1:  # to the system calls 0 is the caller, but in /proc it is everyone's ancestor
        raise ValueError(f"{pid} is not a process id")
    parents = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            parents[int(folder.name)] = int(_stat(int(folder.name))[1])
    found = [pid]
    for member in found:
        found.extend(child for child, parent in parents.items() if parent == member)
    return found


def pin(pid: int, core: int) -> None:
    """Move every thread of a process and its descendants. Those that they start later follow."""
    for member in family(pid):
        for thread in Path(f"/proc/{member}/task").glob("*"):
            with suppress(ProcessLookupError):
                os.sched_setaffinity(int(thread.name), {core})


@contextmanager
def anywhere() -> Iterator[None]:
    """Let what this thread starts use every core, so that it is ready sooner."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, _ALL)
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def cpu_seconds(*pids: int) -> float:
    ticks = sum(int(field) for pid in pids for field in _stat(pid)[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def stolen_seconds() -> float:
    """How long a virtual machine's host has kept the server's core from it."""
    lines = (line.split() for line in Path("/proc/stat").read_text().splitlines())
    ticks = next(int(fields[8]) for fields in lines if fields[0] == f"cpu{SERVER}")
    return ticks / os.sysconf("SC_CLK_TCK")


def resident_bytes(*pids: int) -> int:
    reports = "".join(Path(f"/proc/{pid}/status").read_text() for pid in pids)
    return 1024 * sum(map(int, re.findall(r"VmRSS:\s+(\d+)", reports)))


def _stat(pid: int) -> list[str]:
    """The fields after the name, which may itself hold spaces."""
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
