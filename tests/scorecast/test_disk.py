"""The data folder fails: its disk is full, or the private Redis's file is damaged."""

import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from redis import Redis

from tests.support.stack import MANAGE, Stack
from tests.support.waiting import wait_until

# `up` alone sees this disk of 64 MB, which begins as a copy of the data folder.
SMALL_DISK = """
cd "$SCORECAST_DATA_DIR" && mount -t tmpfs -o size=64m tmpfs "$SCORECAST_DATA_DIR" &&
cp -a . "$SCORECAST_DATA_DIR" && cd / && exec "$@"
"""
PRIVATE_MOUNTS = ("unshare", "--map-root-user", "--mount")
START_REDIS = """
from matches.providers import get_provider
from cachelayer.store.connection import connection
from scorecast.launcher import redis, supervisor
with supervisor.Supervisor() as running:
    redis.start(running)
    starts = connection.client.incr("starts")
    print(starts, round(get_provider("espn").gate.status().paused_for, -1))
"""


@pytest.mark.parametrize("name", ["*.incr.aof", "*.base.rdb"])
def test_a_damaged_redis_file_is_set_aside_and_the_budget_is_taken_as_spent(tmp_path, name):
    stack = Stack({"SCORECAST_DATA_DIR": str(tmp_path)})
    assert stack.manage("shell", "-v0", "-c", START_REDIS).stdout.split() == ["1", "0"]
    [file] = tmp_path.rglob(name)
    file.write_bytes(damaged := b"\xff" * 9 + file.read_bytes()[9:])

    done = stack.manage("shell", "-v0", "-c", START_REDIS)
    stack.__exit__()
    assert done.stdout.split() == ["1", "60.0"]
    aside = re.search(r"WARNING .* append-only file, which is now (\S+)", done.stderr)[1]
    assert Path(aside, file.name).read_bytes() == damaged


def can_mount():
    probe = [*PRIVATE_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", "/tmp"]
    return shutil.which("unshare") and not subprocess.run(probe, capture_output=True).returncode


def fill(path):
    with suppress(OSError), path.open("ab", buffering=0) as file:
        while file.write(bytes(2**20)):
            pass


def log_in(http):
    http.cookies.clear()
    http.get("/admin/login/")
    form = {"username": "ada", "password": "a long password", "next": "/admin/"}
    form["csrfmiddlewaretoken"] = http.cookies["csrftoken"]
    return http.post("/admin/login/", data=form, follow_redirects=True)


def test_on_a_full_disk_scores_move_and_the_site_names_the_disk(tmp_path):
    if not can_mount():
        pytest.skip("this user cannot mount a small disk")
    env = {"SCORECAST_DATA_DIR": str(tmp_path), "SCORECAST_LIFETIMES": "volatile=0.5"}
    before = Stack(env)
    before.create_admin("ada", "a long password")
    before.__exit__()
    program = (*PRIVATE_MOUNTS, "sh", "-c", SMALL_DISK, "sh", *MANAGE)
    with Stack(env, program=program) as stack, httpx.Client(base_url=stack.url, timeout=60) as http:
        inside = Path(f"/proc/{stack.process.pid}/root")
        filler = inside / tmp_path.relative_to("/") / "filler"
        socket = inside / Path(stack.redis.get_connection_kwargs()["path"]).relative_to("/")
        redis = Redis(unix_socket_path=str(socket))
        fill(filler)
        wait_until(lambda: "Redis goes on without saving" in stack.log)
        fill(filler)
        assert redis.set("more than the file's last block holds", bytes(10_000))
        live = "/api/v1/scores/"
        first = http.get(live).headers["X-Version"]
        wait_until(lambda: http.get(live).headers["X-Version"] != first, 60)

        ready = http.get("/readyz").json()
        assert (ready["status"], ready["disk"]) == ("degraded", False)
        dashboard = log_in(http)
        assert dashboard.status_code == 200
        assert "The disk of the data folder is full" in dashboard.text

        filler.unlink()
        wait_until(lambda: redis.info()["aof_enabled"])
        assert http.get("/readyz").json()["status"] == "ok"
