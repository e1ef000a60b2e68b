"""The sites that drills run on: `scorecast up`, or two machines behind nginx."""

import secrets
import ssl
import subprocess
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tests.support.databases import postgresql
from tests.support.nginx import Nginx
from tests.support.processes import server
from tests.support.stack import MANAGE, Stack

from .admin import PASSWORD, USERNAME
from .feed import LEAGUE, SOURCE

SET_UP = f"""
from django.contrib.auth.models import User
from django.core.management import call_command
call_command("addleague", "{LEAGUE}", provider="espn", source="{SOURCE}")
User.objects.create_superuser("{USERNAME}", password="{PASSWORD}")
"""


@dataclass(frozen=True)
class Site:
    url: str
    stacks: list[Any]
    tls: ssl.SSLContext | None = None

    def logs(self) -> str:
        files = (file for stack in self.stacks for file in sorted(stack.folder.glob("*.log")))
        return "".join(file.read_text() for file in files)


def one_machine(running: ExitStack, env: Mapping[str, str], *, proxied: bool = False) -> Site:
    proxy = Nginx()
    stack = Stack({**env, "SCORECAST_SITE_URL": proxy.url} if proxied else env)
    stack.manage("shell", "-c", SET_UP)
    running.enter_context(stack)
    if not proxied:
        return Site(stack.url, [stack])
    running.enter_context(proxy.serving(stack.port, stack.port))
    return Site(proxy.url, [stack], proxy.tls)


def two_machines(
    running: ExitStack, env: Mapping[str, str]
) -> tuple[Site, list[list[subprocess.Popen[bytes]]]]:
    """Give each a web node, a worker and a beat. Returns those processes too, by machine."""
    proxy = Nginx()
    shared = {
        **env,
        "DATABASE_URL": running.enter_context(postgresql()),
        "SECRET_KEY": secrets.token_urlsafe(50),
        "SCORECAST_SITE_URL": proxy.url,
    }
    nodes = [Stack(shared, command="web") for _ in range(2)]
    nodes[0].manage("shell", "-c", SET_UP)
    machines = [
        [
            running.enter_context(node).process,
            *(beside(running, node, command) for command in ("worker", "beat")),
        ]
        for node in nodes
    ]
    running.enter_context(proxy.serving(*(node.port for node in nodes)))
    return Site(proxy.url, nodes, proxy.tls), machines


def beside(running: ExitStack, stack: Any, command: str, **env: str) -> subprocess.Popen[bytes]:
    """Run one more command with a stack's settings."""
    log: Path = stack.folder / f"{command}.log"
    process: subprocess.Popen[bytes] = running.enter_context(
        server([*MANAGE, command], log=log, ready=lambda: True, env=stack.env | env)
    )
    return process
