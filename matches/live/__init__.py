"""Pushing scores over WebSockets. docs/api.md describes the protocol."""

from .client import SEND_TEXT
from .hub import Hub
from .session import serve

__all__ = ["SEND_TEXT", "Hub", "serve"]
