"""Expiring and purging, which is moving marks. `entry.py` tells what a mark is."""

from collections.abc import Sequence
from typing import Literal

from ..conf import options
from . import scripts
from .connection import connection
from .copies import last_copies, own_purges

# "expire" makes entries stale, and with them whatever a running load goes on to write.
# "refresh" also revokes the key's running load, and lets the next one past any open breaker.
# "purge" does all that, and the entries are gone.
Action = Literal["expire", "refresh", "purge"]


def move(action: Action, names: Sequence[str], *, entry: str = "") -> int:
    """Move these marks, and return the stamp. To purge a key, give its `entry`'s address."""
    marks = [f"mark:{name}" for name in names]
    addresses = ["clock:", *marks, f"lease:{names[0]}", *filter(None, [entry])]
    keys = [connection.prefix + address for address in addresses]
    lifetime = round(1000 * (options().longest_load + 2 * options().lease))  # outlasts any load
    arguments = [action, len(marks), lifetime, connection.key("changes"), " ".join(names)]
    stamp = int(connection.run(scripts.MOVE, keys, arguments))
    if action == "purge":
        last_copies.discard(entry)
        for mark in marks:
            own_purges.put(mark, stamp, len(mark))
    return stamp
