"""Measures the archive on private databases: its import, and a crowd on its aggregations.

python -m bench.archive [--season FOLDER] [--database NAME]...
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

from tests.matches.archive.crowd import COUNTED, aggregations, begun, crowd, log_in
from tests.matches.archive.samples import generated, write
from tests.support.databases import SERVERS
from tests.support.stack import MANAGE, Stack
from tests.support.waiting import wait_until

Row = tuple[str, ...]

DATABASES = {"sqlite": lambda: nullcontext(""), **SERVERS}
NAMES = {"sqlite": "SQLite", "postgresql": "PostgreSQL", "mariadb": "MariaDB"}
SEASON = 74  # matches, as in an IPL season
REQUESTS = 500
FRESH = 60  # seconds, for an aggregation
ADMIN = ("bench", "a-long-password")
# The edge is off, or it would answer the crowd before either cache was asked.
SITE = {**COUNTED, "DJANGO_SETTINGS_MODULE": "bench.archive_ttl", "SCORECAST_EDGE": "0"}
HOME, TTL = "/api/v1/leagues/tenfold/home/", "/ttl/tenfold/"
IMPORT_COLUMNS = ("Database", "Matches", "Time", "Time a match", "Peak memory")
CROWD_COLUMNS = (
    *("Database", "Cache", "Table runs", "Leaders runs"),
    *("Errors", "Median", "Slowest", "Admin login"),
)


def main(arguments: Sequence[str] = ()) -> None:
    """Print two Markdown tables. Progress goes to standard error."""
    options = _parse(arguments)
    imports: list[Row] = []
    crowds: list[Row] = []
    with tempfile.TemporaryDirectory(prefix="bench-archive-") as scratch:
        seasons = _seasons(options.season, Path(scratch))
        for database in options.database or DATABASES:
            name = NAMES[database]
            print(f"Measuring the archive on {name}.", file=sys.stderr)
            with DATABASES[database]() as url, Stack({**SITE, "DATABASE_URL": url}) as stack:
                stack.create_admin(*ADMIN)
                imports += [(name, *_import(stack, folder)) for folder in seasons]
                crowds += [(name, *row) for row in _crowds(stack)]
    print(_table(IMPORT_COLUMNS, imports), _table(CROWD_COLUMNS, crowds), sep="\n\n")


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("bench.archive", description=__doc__.partition("\n")[0])
    parser.add_argument(
        "--season", type=Path, help="a folder of one season's Cricsheet files (default: invented)"
    )
    parser.add_argument("--database", choices=DATABASES, action="append", help="default: all")
    options = parser.parse_args(arguments)
    if options.season and not any(options.season.glob("*.json*")):
        parser.error(f"{options.season} holds no Cricsheet files")
    return options


def _seasons(given: Path | None, scratch: Path) -> list[Path]:
    """Make a folder with the season, and one with ten copies of it under different ids."""
    if given:
        files = sorted(given.glob("*.json*"))
    else:
        files = [write(scratch / f"{n}.json", match) for n, match in enumerate(generated(SEASON))]
    return [_copy(files, scratch / "season"), _copy(files * 10, scratch / "tenfold")]


def _copy(files: list[Path], folder: Path) -> Path:
    folder.mkdir()
    for match_id, file in enumerate(files, 100_000):
        shutil.copyfile(file, folder / f"{match_id}{''.join(file.suffixes)}")
    return folder


def _import(stack: Stack, folder: Path) -> Row:
    started = time.monotonic()
    command = [*MANAGE, "import_cricsheet", folder.name, str(folder), "--verbosity=0"]
    with subprocess.Popen(command, env=stack.env, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    seconds, matches = time.monotonic() - started, len(list(folder.iterdir()))
    if status:
        raise SystemExit(f"The import of {folder.name} failed.")
    megabytes = usage.ru_maxrss / (1024**2 if sys.platform == "darwin" else 1024)
    each = f"{1000 * seconds / matches:.0f} ms"
    return str(matches), f"{seconds:.1f} s", each, f"{megabytes:.0f} MB"


def _crowds(stack: Stack) -> Iterator[Row]:
    crowd(stack, [HOME, TTL])  # so that no case pays for the first import of a module
    _log_in(stack)
    yield "(no crowd)", "", "", "", "", "", _log_in(stack)
    stack.redis.flushdb()
    yield "cachelayer, cold", *_rush(stack, HOME)
    time.sleep(FRESH + 1)
    yield "cachelayer, stale", *_rush(stack, HOME)
    yield "plain TTL, expired", *_rush(stack, TTL)


def _rush(stack: Stack, path: str) -> Row:
    aggregations(stack)
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(crowd, stack, [path] * REQUESTS)
        wait_until(lambda: begun(stack))
        login = _log_in(stack)
        statuses, seconds = zip(*asking.result(), strict=True)
    wait_until(lambda: len(begun(stack)) == 2)
    time.sleep(3)  # for any run that is still queued
    runs = aggregations(stack)
    counts = runs["standings"], runs["leaders"], REQUESTS - statuses.count(200)
    return *map(str, counts), f"{statistics.median(seconds):.2f} s", f"{max(seconds):.2f} s", login


def _log_in(stack: Stack) -> str:
    started = time.monotonic()
    return f"{time.monotonic() - started:.2f} s" if log_in(stack, *ADMIN) else "failed"


def _table(columns: Row, rows: list[Row]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (columns, *rows))
    return "\n".join((head, "|---" * len(columns) + "|", *body))


if __name__ == "__main__":
    main(sys.argv[1:])
