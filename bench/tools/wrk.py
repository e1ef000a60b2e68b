"""As many requests as a server will answer, from wrk."""

import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from bench.report import Invalid

CONNECTIONS = 64
SCRIPT = Path(__file__).with_name("wrk.lua")


class Run(msgspec.Struct):
    requests: int
    seconds: float
    received: int  # bytes, headers included
    failures: int

    @property
    def rate(self) -> float:
        return self.requests / self.seconds


def parse(output: str) -> Run:
    """Read the last line, which wrk.lua writes. A run with any failure gives no figure."""
    run = msgspec.json.decode(output.strip().rpartition("\n")[2], type=Run)
    if run.failures or not run.requests:
        raise Invalid(f"Requests failed:\n{output}")
    return run


def run(url: str, paths: Sequence[str], seconds: int, *, gzip: bool) -> Run:
    """Ask for the paths in turn."""
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=10s", f"-s{SCRIPT}"]
    command += ["-HAccept-Encoding: gzip"] * gzip
    done = subprocess.run(
        [*command, url + paths[0]],
        input="\n".join(paths),
        check=True,
        capture_output=True,
        text=True,
    )
    return parse(done.stdout)


def lead_in(url: str, paths: Sequence[str], seconds: int) -> None:
    """Bring a server to its steady state. Nothing is measured, so nothing can fail."""
    with suppress(Invalid):
        run(url, paths, seconds, gzip=True)
