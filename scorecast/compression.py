"""Compress the public replies that do not come from the edge, and so are sent only once."""

import gzip

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

from cachelayer.edge import accepts_gzip

LEVEL = 4  # on a match page, Django's 6 takes twice as long to save 5%


class QuickGZipMiddleware(GZipMiddleware):
    """Any other reply may hold a secret, and is left to Django, which pads it against BREACH."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_public = response.get("Cache-Control", "").startswith("public")
        if not (is_public and isinstance(response, HttpResponse)):
            return super().process_response(request, response)
        patch_vary_headers(response, ["Accept-Encoding"])
        accepted = accepts_gzip(request.headers.get("Accept-Encoding", "").encode())
        if accepted and "Content-Encoding" not in response:
            _compress_if_smaller(response)
        return response


def _compress_if_smaller(response: HttpResponse) -> None:
    zipped = gzip.compress(response.content, LEVEL, mtime=0)
    if len(zipped) < len(response.content):
        response.content = zipped
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(zipped)
        if "ETag" in response:
            response["ETag"] = "W/" + response["ETag"].removeprefix("W/")
