from contextlib import suppress

from celery import shared_task

from .broker import TASK
from .core import registry
from .core.refresh import is_wanted, perform
from .errors import Unavailable
from .store.lease import Lease


@shared_task(name=TASK, ignore_result=True)
def refresh(key: str, function: str, arguments: str, after: float, token: str) -> None:
    """A worker leaves alone what it sees no need of.

    The sender may be another release, with an entry of its own, which it will then load itself.
    """
    call, stamp = registry.find((key, function, bytes.fromhex(arguments))), round(after * 1e6)
    with suppress(Unavailable):
        if call and is_wanted(call, stamp):
            perform(call, Lease(key, token), stamp)
