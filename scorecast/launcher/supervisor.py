"""Runs child processes until told to stop, and restarts those that die."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Self

logger = logging.getLogger(__name__)

_TICK = 0.05
_FIRST_DELAY, _LONGEST_DELAY = 0.25, 15.0
_STEADY_AFTER = 10.0  # a child that lived this long starts its back-off afresh
_GRACE = 6.0  # between SIGTERM and SIGKILL
_PR_SET_PDEATHSIG = 1


@dataclass
class Child:
    role: str
    argv: Sequence[str]
    env: Mapping[str, str] = field(default_factory=dict)
    fds: Sequence[int] = ()
    niceness: int = 0

    process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _started: float = field(default=0, init=False)
    _due: float = field(default=0, init=False)
    _delay: float = field(default=_FIRST_DELAY, init=False)

    @classmethod
    def command(cls, role: str, *args: str, fds: Sequence[int] = (), **env: str) -> Self:
        """Describe another run of the script that started this process."""
        return cls(role, [sys.executable, sys.argv[0], *args], env, fds)

    def tend(self) -> None:
        now = time.monotonic()
        if self.process is None:
            if now >= self._due:
                self.process, self._started = self.launch(), now
                logger.info("Started %s (pid %d)", self.role, self.process.pid)
        elif (status := self.process.poll()) is not None:
            if now - self._started >= _STEADY_AFTER:
                self._delay = _FIRST_DELAY
            logger.warning("%s ended (%d); restarting in %g s", self.role, status, self._delay)
            self.process, self._due = None, now + self._delay
            self._delay = min(self._delay * 2, _LONGEST_DELAY)
            self.ended(status)

    def launch(self) -> subprocess.Popen[bytes]:
        return self._spawn(self.argv, stdin=subprocess.DEVNULL)

    def _spawn(self, argv: Sequence[str], *, stdin: int) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            argv,
            env={**os.environ, **self.env},
            pass_fds=self.fds,
            stdin=stdin,
            # Ctrl-C reaches only the supervisor, which stops in order. A new session would do
            # that too, but Linux gives each session an equal share of a core, however nice it is.
            process_group=0,
            preexec_fn=partial(self._prepare, os.getpid()),
        )

    def _prepare(self, parent: int) -> None:
        """Runs in the new process, before its program."""
        _die_with(parent)
        os.nice(self.niceness)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # under `stty tostop`, logging would stop it

    def ended(self, status: int) -> None:
        """A kind of child that can mend the cause does so here, before its restart."""


class ChildWithStandby(Child):
    """Keeps its successor loaded, so that a restart does not wait for Python and Django to start.

    The successor runs with `--standby`, and waits for a line on its input before it serves.
    """

    _standby: subprocess.Popen[bytes] | None = None

    def tend(self) -> None:
        if self._standby and self.process and (status := self.process.poll()) is not None:
            logger.warning("%s ended (%d); its standby takes over", self.role, status)
            self.process = None
        super().tend()
        # Not at once: it would compete with the very crowd that a restart brings back.
        if self.process and not self._standby and time.monotonic() - self._started >= _STEADY_AFTER:
            self._standby = self._spawn([*self.argv, "--standby"], stdin=subprocess.PIPE)

    def launch(self) -> subprocess.Popen[bytes]:
        standby, self._standby = self._standby, None
        if standby and standby.stdin and standby.poll() is None:
            with suppress(BrokenPipeError), standby.stdin:
                standby.stdin.write(b"\n")
            return standby
        return super().launch()


class Supervisor:
    """A context in which children run. Leaving it stops them, the latest group first."""

    def __init__(self) -> None:
        self._groups: list[Sequence[Child]] = []
        self._stopping = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._on_signal)
        signal.signal(signal.SIGTERM, self._on_signal)
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as under nohup
            signal.signal(signal.SIGHUP, self._on_signal)
        return self

    def __exit__(self, *_: object) -> None:
        for group in reversed(self._groups):
            _stop([child.process for child in group if child.process])

    def add(self, *group: Child) -> None:
        self._groups.append(group)

    def run(self, until: Callable[[], bool] = lambda: False, timeout: float = float("inf")) -> bool:
        """Tend the children and say whether `until` came true in time. A stop signal exits."""
        deadline = time.monotonic() + timeout
        while not self._stopping:
            for group in self._groups:
                for child in group:
                    child.tend()
            if until():
                return True
            if time.monotonic() >= deadline:
                return False
            time.sleep(_TICK)
        raise SystemExit(0)

    def _on_signal(self, *_: object) -> None:
        self._stopping = True


def _stop(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.terminate()
        process.send_signal(signal.SIGCONT)  # a frozen process cannot act on SIGTERM
    deadline = time.monotonic() + _GRACE
    for process in processes:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
        process.kill()
        process.wait()


def _die_with(parent: int) -> None:
    """In a new child, ask Linux to end it even when its parent is killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if os.getppid() != parent:  # it was killed before the request was made
        os._exit(1)
