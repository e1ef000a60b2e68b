import threading
from contextlib import contextmanager

from redis.connection import AbstractConnection


@contextmanager
def commands_sent(monkeypatch):
    """List the name of each command that this thread sends to Redis."""
    sent, send, thread = [], AbstractConnection.send_command, threading.current_thread()

    def spy(connection, name, *arguments, **options):
        if threading.current_thread() is thread:
            sent.append(name)
        send(connection, name, *arguments, **options)

    with monkeypatch.context() as patch:
        patch.setattr(AbstractConnection, "send_command", spy)
        yield sent
