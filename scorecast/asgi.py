"""The web process: sockets go to the hub, and HTTP through the edge to Django on bounded threads.

Django runs as WSGI because its ASGI handler starts a thread, and so a database connection, for
every request.
"""

import os
from contextlib import AsyncExitStack

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from cachelayer.asgi import App, BlockingLimit, Receive, Scope, Send

from .intake import Intake
from .wsgi_threads import OnThreads

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scorecast.settings")
django = get_wsgi_application()

from cachelayer.edge import Edge  # noqa: E402
from matches import directory  # noqa: E402
from matches.live import Hub, serve  # noqa: E402
from matches.urls import edge_policy  # noqa: E402

THREADS = 16
OPERATOR_THREADS = 4  # of their own, so that no crowd keeps an admin or a health check waiting
OPERATOR_PATHS = ("/admin/", "/healthz", "/readyz", "/metrics")

operators: App = Intake(OnThreads(django, OPERATOR_THREADS), largest=3 * 2**20)
visitors: App = Intake(BlockingLimit(OnThreads(django, THREADS), turns=THREADS // 2), largest=4096)
edge = Edge(visitors, edge_policy)
if settings.EDGE:
    visitors = edge
hub = Hub()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        app = operators if scope["path"].startswith(OPERATOR_PATHS) else visitors
        await app(scope, receive, send)
    elif scope["type"] == "lifespan":
        await _lifespan(receive, send)
    elif scope["path"] == "/ws/":
        await serve(hub, scope, receive, send)
    else:
        await send({"type": "websocket.close"})


async def _lifespan(receive: Receive, send: Send) -> None:
    await receive()
    async with AsyncExitStack() as running:
        running.callback(directory.watch())
        await running.enter_async_context(hub.running())
        await running.enter_async_context(edge.running())
        await send({"type": "lifespan.startup.complete"})
        await receive()
    await send({"type": "lifespan.shutdown.complete"})
