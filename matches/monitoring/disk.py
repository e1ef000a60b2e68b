"""Room on the data folder's disk, and a reserve that lets an admin log in when there is none."""

import shutil
from contextlib import suppress
from pathlib import Path

from django.conf import settings

RESERVE = 4 * 2**20
FULL_BELOW = 2 * RESERVE  # so that giving up the reserve does not make the disk look well
PROBLEM = "The disk of the data folder is full, so changes and budget counts may not be saved."
FIX = "Free some space on it. The site recovers by itself."


def is_full() -> bool:
    return _free() < FULL_BELOW


def has_room(*, for_bytes: int) -> bool:
    """Say whether so much could be written, with a margin before the disk would be full again."""
    return _free() - for_bytes >= 2 * FULL_BELOW


def keep_reserve() -> None:
    if not _reserve().exists() and has_room(for_bytes=RESERVE):
        with suppress(OSError):
            _reserve().write_bytes(bytes(RESERVE))


def release_reserve() -> None:
    _reserve().unlink(missing_ok=True)


def _reserve() -> Path:
    return Path(settings.DATA_DIR, "reserve")


def _free() -> int:
    return shutil.disk_usage(settings.DATA_DIR).free
