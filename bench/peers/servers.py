"""Starting the peers. Each runs on the server's core, with its Redis if it has one."""

import os
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from string import Template
from typing import NamedTuple

from bench.tools import cores
from tests.support.processes import find_program, free_port, listening, server

LAYERS = {
    "default layer": "channels_redis.core.RedisChannelLayer",
    "pub/sub layer": "channels_redis.pubsub.RedisPubSubChannelLayer",
}


class Peer(NamedTuple):
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def varnish(origin: int) -> Iterator[Peer]:
    port = free_port()
    with _folder() as folder:
        vcl = _configure(folder, "varnish.vcl", origin=origin)
        argv = [find_program("varnishd"), "-F", "-f", vcl, "-n", folder / "work"]
        argv += ["-a", f"127.0.0.1:{port}", "-T", "none", "-s", "malloc,256m"]
        with _running(argv, folder, lambda: listening(port)) as pid:
            yield Peer(pid, port)


@contextmanager
def nginx(origin: int) -> Iterator[Peer]:
    port, nchan = free_port(), next(Path("/usr").glob("lib*/nginx/modules/ngx_nchan_module.so"))
    with _folder() as folder:
        conf = _configure(folder, "nginx.conf", origin=origin, port=port, nchan=nchan)
        argv = [find_program("nginx"), "-p", folder, "-c", conf, "-e", "stderr"]
        with _running(argv, folder, lambda: listening(port)) as pid:
            yield Peer(pid, port)


@contextmanager
def drf(view: str, origin: str) -> Iterator[Peer]:
    port = free_port()
    argv = ["gunicorn", "django.core.wsgi:get_wsgi_application()", f"--bind=127.0.0.1:{port}"]
    argv += ["--workers=3"]  # two a core and one more, as gunicorn advises
    with _django(argv, port, {"VIEW": view, "ORIGIN": origin}) as peer:
        yield peer


@contextmanager
def channels(layer: str) -> Iterator[Peer]:
    """On the server that Scorecast uses, and likewise without a compressor for each socket."""
    port = free_port()
    argv = ["uvicorn", "bench.peers.consumer:application", f"--port={port}", "--lifespan=off"]
    argv += ["--ws=websockets-sansio", "--ws-per-message-deflate=false", "--log-level=warning"]
    with _django(argv, port, {"LAYER": LAYERS[layer]}) as peer:
        yield peer


@contextmanager
def _django(argv: list[str], port: int, env: Mapping[str, str]) -> Iterator[Peer]:
    with _folder() as folder:
        socket = folder / "redis.sock"  # as Scorecast's private Redis has
        redis = [find_program("redis-server") or find_program("valkey-server"), "--port", "0"]
        env = {**env, "REDIS": f"unix://{socket}", "DJANGO_SETTINGS_MODULE": "bench.peers.settings"}
        with (
            _running([*redis, "--unixsocket", socket, "--save", ""], folder, socket.exists),
            _running([sys.executable, "-m", *argv], folder, lambda: listening(port), env) as pid,
        ):
            yield Peer(pid, port)


@contextmanager
def _running(
    argv: list[str | Path],
    folder: Path,
    ready: Callable[[], bool],
    env: Mapping[str, str] | None = None,
) -> Iterator[int]:
    pinned = ["taskset", "-c", str(cores.SERVER), *argv]
    variables = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), **(env or {})}
    # Linux shares a core equally between sessions, as between services. In one session with its
    # origin, Varnish's many threads would leave the origin too little to refresh the pages.
    with server(
        pinned, log=folder / "log", ready=ready, env=variables, cwd=folder, start_new_session=True
    ) as process:
        yield process.pid


@contextmanager
def _folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="peer-") as name:
        Path(name).chmod(0o755)  # under root, the workers are another user's
        yield Path(name)


def _configure(folder: Path, name: str, **values: object) -> Path:
    template = Template(Path(__file__).with_name(name).read_text())
    (folder / name).write_text(template.substitute(values))
    return folder / name
