"""The private Redis: on a Unix socket, with its data in the data folder."""

import shutil
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from redis import Redis, RedisError

from .supervisor import Child, Supervisor

_START_SECONDS = 30


def start(supervisor: Supervisor) -> None:
    folder = settings.DATA_DIR / "redis"
    folder.mkdir(mode=0o700, exist_ok=True)
    child = Child("redis", [_program(), *_arguments(folder)])
    supervisor.add(child)
    supervisor.run(until=lambda: child.process is None or _answers(), timeout=_START_SECONDS)
    if not _answers():
        raise CommandError(f"The private Redis did not start. {folder / 'redis.log'} says why.")


def _program() -> str:
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    raise CommandError(
        "Redis is not installed. Install it (apt-get install redis-server, dnf install valkey "
        "or brew install redis), or set REDIS_URL."
    )


def _arguments(folder: Path) -> list[str]:
    options = {
        "port": 0,
        "unixsocket": settings.REDIS_SOCKET,
        "unixsocketperm": 700,
        "dir": folder,
        "logfile": "redis.log",
        "loglevel": "warning",
        # Every write reaches the log before it is answered, so budget counts survive a crash.
        # Flushing is left to the system: a slow disk must not hold up readers.
        "appendonly": "yes",
        "appendfsync": "no",
        "save": "",
        # Only keys with an expiry are evicted: entries have one, budget counts do not.
        "maxmemory": f"{settings.REDIS_MEGABYTES}mb",
        "maxmemory-policy": "volatile-lru",
    }
    return [word for name, value in options.items() for word in (f"--{name}", str(value))]


def _answers() -> bool:
    try:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=1) as client:
            return bool(client.ping())
    except RedisError:
        return False
