"""The archive provider, for a stack whose aggregations are to be counted or held up."""

from django.conf import settings
from django.db import connection

from matches.archive.provider import Archive
from tests.support.waiting import wait_until


class CountingArchive(Archive):
    def standings(self, source, season):
        _note("standings")
        return super().standings(source, season)

    def leaders(self, source, season):
        _note("leaders")
        return super().leaders(source, season)


def _note(name):
    with (settings.DATA_DIR / "aggregations").open("a") as log:
        log.write(f"{name}\n")
    connection.ensure_connection()  # a slow query holds one too
    wait_until(lambda: not (settings.DATA_DIR / "hold").exists(), timeout=60)
