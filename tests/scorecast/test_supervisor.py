import re
import signal
import sys
from types import SimpleNamespace

import pytest

from scorecast.launcher.supervisor import Child, ChildWithStandby
from tests.support.processes import alive, server
from tests.support.stack import ROOT
from tests.support.waiting import wait_until

LAUNCHER = """
import logging, signal
from scorecast.launcher import supervisor
logging.basicConfig(level="INFO")
signal.signal(signal.SIGHUP, signal.SIG_DFL)
supervisor._GRACE = 0.1
with supervisor.Supervisor() as running:
    running.add(supervisor.Child("polite", ["sleep", "60"]))
    running.add(supervisor.Child("deaf", ["sh", "-c", "trap '' TERM; echo ready; exec sleep 60"]))
    running.run()
"""
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a child of it")


@pytest.mark.parametrize(
    "name", ["SIGINT", "SIGTERM", "SIGHUP", pytest.param("SIGKILL", marks=on_linux)]
)
def test_no_child_outlives_the_launcher(tmp_path, name):
    log = tmp_path / "log"

    def ready():
        return "ready" in log.read_text() and "Started deaf" in log.read_text()

    with server([sys.executable, "-c", LAUNCHER], log=log, ready=ready, cwd=ROOT) as launcher:
        pids = re.findall(r"pid (\d+)", log.read_text())
        assert [alive(pid) for pid in pids] == [True, True]
        launcher.send_signal(signal.Signals[name])
        assert launcher.wait(20) == (-9 if name == "SIGKILL" else 0)
    wait_until(lambda: not any(map(alive, pids)))


def test_restarts_slow_down_until_a_child_stays_up(monkeypatch, caplog):
    now = 0
    monkeypatch.setattr("scorecast.launcher.supervisor.time.monotonic", lambda: now)
    child = Child("flaky", ["false"])
    for lifetime in [0] * 8 + [60]:
        child.tend()
        child.process.wait()
        now += lifetime
        child.tend()
        child.tend()
        assert child.process is None
        now += 15
    delays = re.findall(r"restarting in (\S+) s", caplog.text)
    assert delays == ["0.25", "0.5", "1", "2", "4", "8", "15", "15", "0.25"]


def test_a_standby_is_loaded_once_a_child_is_steady_and_takes_over_at_once(monkeypatch, tmp_path):
    now = 0
    monkeypatch.setattr(
        "scorecast.launcher.supervisor.time", SimpleNamespace(monotonic=lambda: now)
    )
    served = tmp_path / "served"
    script = f'[ -z "$1" ] || read line || exit; echo "$$$1" >>{served}; exec sleep 60'
    child = ChildWithStandby("web", ["sh", "-c", script, "sh"])
    child.tend()
    first = child.process
    now += 10
    child.tend()
    wait_until(lambda: served.exists() and served.read_text() == f"{first.pid}\n")
    first.kill()
    first.wait()
    child.tend()
    try:
        wait_until(lambda: served.read_text() == f"{first.pid}\n{child.process.pid}--standby\n")
    finally:
        child.process.kill()
        child.process.wait()
