"""Report a request's reads in `Server-Timing`, and turn an unhandled `Unavailable` into a 503."""

import math
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from .errors import Unavailable
from .trace import tracing

# Keys of the ASGI scope that `cachelayer.asgi` and this middleware share.
MAY_WAIT, PUT_OFF = "cachelayer.may_wait", "cachelayer.put_off"


class ServerTimingMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        scope = request.META.get("asgi.scope", {})
        with tracing(may_wait=scope.get(MAY_WAIT, True)) as trace:
            response = self.get_response(request)
        scope[PUT_OFF] = trace.put_off
        if trace.reads:
            timings = (response.get("Server-Timing"), trace.server_timing())
            response["Server-Timing"] = ", ".join(filter(None, timings))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unavailable):
            return HttpResponse(status=503, headers={"Retry-After": math.ceil(error.retry_after)})
        return None
