"""Expiring and purging, so that it holds once the caller's database transaction has committed."""

from collections.abc import Callable, Sequence
from typing import Any

from django.db import connections

from ..store import copies, entry, marks
from ..store.connection import connection
from ..store.copies import Addresses
from ..store.marks import Action


def of_entry(action: Action, key: str, addresses: Addresses) -> None:
    """If another key's loader fills this entry, that loader stops resting too.

    A purge also revokes its running load, which readers would wait for only to see it discarded.
    """

    def move() -> None:
        [[stored]] = copies.fetch([addresses[:1]])
        marks.move(action, [key], entry=addresses[0])
        if (old := entry.decode(stored, ())) and old.loader[0] != key:
            marks.move("refresh" if action == "purge" else action, [old.loader[0]])

    _now_and_after_commit(move)


def of_tags(action: Action, names: Sequence[str]) -> None:
    if names:
        _now_and_after_commit(lambda: marks.move(action, names))


def after_commit(action: Callable[[], object]) -> bool:
    """Have it done when the transactions that this thread is in commit. Say if there are any."""
    databases = [each for each in connections.all(initialized_only=True) if _in_transaction(each)]
    for database in databases:
        database.on_commit(action, robust=True)  # the commit stands even if Redis is down
    return bool(databases)


def _now_and_after_commit(action: Callable[[], object]) -> None:
    """Now, for this thread's own reads. Again, since others read the old rows until the commit."""
    if not connection.is_off:
        after_commit(action)
        action()


def _in_transaction(database: Any) -> bool:
    # The transaction around a `TestCase` never commits.
    return any(not block._from_testcase for block in database.atomic_blocks)
