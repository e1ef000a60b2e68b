from contextlib import ExitStack

from redis import Redis

from tests.support.processes import free_port, listening, server
from tests.support.stack import Stack

WRITE = "from django.core.cache import cache; cache.set('found', 7)"


def test_cache_and_broker_find_the_master_through_the_sentinel_that_answers(tmp_path):
    master, sentinel, dead = free_port(), free_port(), free_port()
    configurations = {
        master: "requirepass p@ss",
        sentinel: "requirepass watch\n"
        f"sentinel monitor Scores 127.0.0.1 {master} 1\n"
        "sentinel auth-pass Scores p@ss",
    }
    url = (
        f"redis+sentinel://:p%40ss@127.0.0.1:{dead},127.0.0.1:{sentinel}/Scores/2"
        "?sentinel_password=watch"
    )
    with ExitStack() as running:
        for port, text in configurations.items():
            path = tmp_path / f"{port}.conf"
            path.write_text(f"bind 127.0.0.1\nport {port}\ndir {tmp_path}\n{text}\n")
            argv = ["redis-server", path, *(["--sentinel"] if port == sentinel else [])]
            running.enter_context(
                server(argv, log=tmp_path / "log", ready=lambda port=port: listening(port))
            )
        stack = running.enter_context(Stack({"REDIS_URL": url, "CELERY_BROKER_URL": url}))
        stack.manage("shell", "-c", WRITE)

        client = running.enter_context(Redis("127.0.0.1", master, db=2, password="p@ss"))
        assert client.get("scorecast:1:found") == b"7"
        assert client.exists("_kombu.binding.live", "_kombu.binding.bulk") == 2
        assert "redis" not in stack.pids
        assert "do not answer" not in stack.log
