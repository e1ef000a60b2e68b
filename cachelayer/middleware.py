"""Report a request's reads in `Server-Timing`, and turn an unhandled `Unavailable` into a 503."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from asgiref.sync import iscoroutinefunction, markcoroutinefunction
from django.http import HttpRequest, HttpResponse

from .errors import Unavailable, WouldBlock
from .trace import Trace, tracing

# Keys of the ASGI scope, by which a server in front sets the request's `tracing` and hears back.
MAY_WAIT, CACHED_ONLY = "cachelayer.may_wait", "cachelayer.cached_only"
WOULD_BLOCK = "cachelayer.would_block"


class ServerTimingMiddleware:
    sync_capable = async_capable = True

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        self.get_response = get_response
        self.is_async = iscoroutinefunction(get_response)
        if self.is_async:
            markcoroutinefunction(self)

    def __call__(self, request: HttpRequest) -> Any:
        if self.is_async:
            return self._call_async(request)
        with _tracing(request) as trace:
            return _report(request, self.get_response(request), trace)

    async def _call_async(self, request: HttpRequest) -> HttpResponse:
        with _tracing(request) as trace:
            return _report(request, await self.get_response(request), trace)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unavailable):
            return HttpResponse(status=503, headers={"Retry-After": math.ceil(error.retry_after)})
        if isinstance(error, WouldBlock) and not _scope(request).get(MAY_WAIT, True):
            return HttpResponse(status=202)  # never sent: the server runs the request again
        return None


def _scope(request: HttpRequest) -> Any:
    return request.META.get("asgi.scope", {})


def _tracing(request: HttpRequest) -> AbstractContextManager[Trace]:
    scope = _scope(request)
    return tracing(may_wait=scope.get(MAY_WAIT, True), cached_only=scope.get(CACHED_ONLY, False))


def _report(request: HttpRequest, response: HttpResponse, trace: Trace) -> HttpResponse:
    _scope(request)[WOULD_BLOCK] = trace.would_block
    if trace.reads:
        timings = (response.get("Server-Timing"), trace.server_timing())
        response["Server-Timing"] = ", ".join(filter(None, timings))
    return response
