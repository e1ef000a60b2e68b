"""The edge: each web process serves the bytes that a view last rendered, without entering Django.

A view opts in with `offer`. The edge then watches the entries that the view read. When one is
written it repeats the view's reads, and renders again only if they have changed.
"""

from .app import Edge
from .copy import Copy, accepts_gzip
from .keys import Key, Vary
from .stamp import Stamp, offer

__all__ = ["Copy", "Edge", "Key", "Stamp", "Vary", "accepts_gzip", "offer"]
