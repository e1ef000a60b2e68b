"""A request cut down to what it asked for, which the edge keeps for as long as its page."""

from django.http import HttpRequest


class Asked(HttpRequest):
    """Middleware hangs things on a request that refer back to it, and so does DRF.

    Only a full collection frees such a circle once it has grown old. Those are minutes apart, and
    a busy site replaces a hundred pages a second.
    """

    def __init__(self, request: HttpRequest) -> None:
        super().__init__()
        self.method, self.path, self.path_info = request.method, request.path, request.path_info
        self.GET, self.COOKIES, self.META = request.GET, request.COOKIES, request.META
        self._scheme = request.scheme

    @property
    def scheme(self) -> str | None:
        return self._scheme
