import threading
from contextlib import contextmanager

from redis.connection import AbstractConnection


@contextmanager
def commands_sent(monkeypatch):
    """List the name of each command that this thread sends to Redis."""
    sent, send, thread = [], AbstractConnection.send_packed_command, threading.current_thread()

    def spy(connection, packed, *arguments, **options):
        if threading.current_thread() is thread:
            sent.append(b"".join(packed).split(b"\r\n")[2].decode())
        send(connection, packed, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(AbstractConnection, "send_packed_command", spy)
        yield sent
