"""What a view tells the edge."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from django.http import HttpRequest

OFFER = "cachelayer.offer"


class Stamp(NamedTuple):
    """What a view has read. Equal `content` means equal bytes; `headers` may change without it.

    `headers_now` gives the headers at a later moment, provided that no entry has been written. It
    reads no entry, and gives None once time or anything else outside the cache may have changed
    the content. A view without it has its reads repeated every second.
    """

    content: Hashable
    headers: Mapping[str, str]
    partial: bool = False
    headers_now: Callable[[], Mapping[str, str] | None] | None = None


def offer(request: HttpRequest, stamp: Stamp, read_again: Callable[[], Stamp]) -> None:
    """Let the edge keep this request's reply for as long as `read_again` gives the same content."""
    request.META.get("asgi.scope", {})[OFFER] = (stamp, read_again)
