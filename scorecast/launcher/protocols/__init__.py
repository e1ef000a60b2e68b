"""What uvicorn runs for each connection: a short way for the bytes that go to everyone, and limits.

The application does not depend on these, and runs under any other ASGI server without them.
"""

from .http import answering_from
from .websocket import Sockets

__all__ = ["Sockets", "answering_from"]
