"""Makes the database itself give up on a slow statement, and names its faults for the cache."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, InterfaceError, OperationalError, connection, transaction

from cachelayer import Failure, Outage

SQLITE_STEPS_BETWEEN_CHECKS = 100_000


@contextmanager
def within(seconds: float) -> Iterator[None]:
    limit = {"postgresql": _postgresql, "mysql": _mysql, "sqlite": _sqlite}[connection.vendor]
    try:
        with limit(seconds):
            yield
    except (OperationalError, InterfaceError) as error:
        raise Outage(f"The database did not answer: {error}") from error
    except Error as error:
        raise Failure(f"The database refused a query: {error}") from error


@contextmanager
def _postgresql(seconds: float) -> Iterator[None]:
    # Local to the transaction, so that the connection goes back to its pool without the limit.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT set_config('statement_timeout', %s, true)", [f"{seconds}s"])
        yield


@contextmanager
def _mysql(seconds: float) -> Iterator[None]:
    mariadb = getattr(connection, "mysql_is_mariadb", False)
    variable = "max_statement_time" if mariadb else "max_execution_time"
    with connection.cursor() as cursor:
        cursor.execute(f"SET {variable} = %s", [seconds if mariadb else round(seconds * 1000)])
        try:
            yield
        finally:
            cursor.execute(f"SET {variable} = DEFAULT")


@contextmanager
def _sqlite(seconds: float) -> Iterator[None]:
    connection.ensure_connection()
    sqlite, deadline = connection.connection, time.monotonic() + seconds
    sqlite.set_progress_handler(lambda: time.monotonic() > deadline, SQLITE_STEPS_BETWEEN_CHECKS)
    try:
        yield
    finally:
        sqlite.set_progress_handler(None, 0)
