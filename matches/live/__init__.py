"""Pushing scores over WebSockets. docs/api.md describes the protocol."""

from .hub import Hub
from .session import serve

__all__ = ["Hub", "serve"]
