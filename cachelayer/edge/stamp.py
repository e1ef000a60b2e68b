"""What a view tells the edge."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, Protocol

from django.http import HttpRequest

from .. import trace
from ..trace import Trace

OFFER = "cachelayer.offer"


class Ageing(Protocol):
    """What time alone does to a reply. It is asked on the event loop, so it reads no entry."""

    def headers(self) -> Mapping[str, str]:
        """Give the headers as they are now, such as an age."""

    def has_lapsed(self) -> bool:
        """Say whether time, or anything else outside the cache, may have changed the content."""


class Stamp(NamedTuple):
    """What a view has read. Equal `content` means equal bytes; `headers` may change without it.

    A view without `ageing` has its reads repeated every second.
    """

    content: Hashable
    headers: Mapping[str, str]
    partial: bool = False
    ageing: Ageing | None = None


class Offer(NamedTuple):
    stamp: Stamp
    read_again: Callable[[], Stamp]
    trace: Trace | None  # of the reads behind the stamp


def offer(request: HttpRequest, stamp: Stamp, read_again: Callable[[], Stamp]) -> None:
    """Let the edge keep this request's reply for as long as `read_again` gives the same content."""
    block = trace.current.get()
    so_far = Trace(reads=dict(block.reads)) if block else None
    request.META.get("asgi.scope", {})[OFFER] = Offer(stamp, read_again, so_far)
