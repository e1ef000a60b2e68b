"""Compress the public replies that do not come from the edge, as the edge compresses its own."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import gzip
from django.utils.cache import patch_vary_headers

from cachelayer.edge import accepts_gzip, compress


class GZipMiddleware(gzip.GZipMiddleware):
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
    zipped = compress(response.content)
    if len(zipped) < len(response.content):
        response.content = zipped
        response["Content-Encoding"], response["Content-Length"] = "gzip", len(zipped)
        if "ETag" in response:
            response["ETag"] = "W/" + response["ETag"].removeprefix("W/")
