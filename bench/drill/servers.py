"""Redis servers other than the private one: alone, or replicated under Sentinel."""

import subprocess
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from redis import Redis, RedisError

from tests.support.processes import free_port, server
from tests.support.waiting import wait_until

SERVICE = "scorecast"


def client(url: str) -> Any:
    return Redis.from_url(url, socket_timeout=30, retry=None)


def holds(condition: Callable[[], object]) -> bool:
    """Ask something of a Redis that may not be there yet."""
    try:
        return bool(condition())
    except RedisError:
        return False


class RedisServer:
    """Keeps nothing on disk. Without `tcp` it has an address that nothing else can take."""

    process: subprocess.Popen[bytes]

    def __init__(self, running: ExitStack, *lines: str, tcp: bool = False) -> None:
        self._running = running
        self._folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="redis-")))
        self.port = free_port() if tcp else 0
        socket = self._folder / "socket"
        self.url = f"redis://127.0.0.1:{self.port}" if tcp else f"unix://{socket}"
        self.client = client(self.url)
        self._mode = ["--sentinel"] if any(line.startswith("sentinel") for line in lines) else []
        usual = ["bind 127.0.0.1", f"port {self.port}", f"unixsocket {socket}", 'save ""']
        (self._folder / "redis.conf").write_text("\n".join([*usual, *lines, ""]))
        self.start()

    def start(self) -> None:
        self.process = self._running.enter_context(
            server(
                ["redis-server", self._folder / "redis.conf", *self._mode],
                log=self._folder / "log",
                ready=lambda: holds(self.client.ping),
                cwd=self._folder,
            )
        )

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


class Sentinels:
    """A master, its replica and three sentinels, ready to fail over."""

    DOWN_AFTER = 3

    def __init__(self, running: ExitStack) -> None:
        self.first = RedisServer(running, "repl-diskless-sync-delay 0", tcp=True)
        self.second = RedisServer(running, f"replicaof 127.0.0.1 {self.first.port}", tcp=True)
        wait_until(lambda: self.second.client.info()["master_link_status"] == "up", timeout=90)
        watch = (
            f"sentinel monitor {SERVICE} 127.0.0.1 {self.first.port} 2",
            f"sentinel down-after-milliseconds {SERVICE} {self.DOWN_AFTER * 1000}",
            f"sentinel failover-timeout {SERVICE} 5000",
        )
        self._sentinels = [RedisServer(running, *watch, tcp=True) for _ in range(3)]
        wait_until(self._acquainted, timeout=90)
        addresses = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self._sentinels)
        self.url = f"redis+sentinel://{addresses}/{SERVICE}/0"

    def failed_over(self) -> bool:
        return all(view["port"] == self.second.port for view in self._views())

    def switch_over(self) -> None:
        wait_until(lambda: holds(lambda: self._sentinels[0].client.sentinel_failover(SERVICE)))

    def old_master_follows(self) -> bool:
        return holds(lambda: self.first.client.role()[0] == b"slave")

    def _acquainted(self) -> bool:
        return all(
            (view["num-slaves"], view["num-other-sentinels"]) == (1, 2) for view in self._views()
        )

    def _views(self) -> list[dict[str, Any]]:
        return [sentinel.client.sentinel_master(SERVICE) for sentinel in self._sentinels]
