"""Warm reads in-process, beside other caching libraries: a match's fragments, and a tagged hit."""

import json
import math
import subprocess
import sys
from collections.abc import Iterator

from bench import site
from bench.report import Line, Target, figure, require
from bench.tools import cores
from scorecast.config.files import redis_socket
from tests.support.stack import ROOT

FASTER = Target("over 1x", lowest=math.nextafter(1, 2))


def measure(quick: bool) -> Iterator[Line]:
    repeats = "3" if quick else "7"
    with site.running(every=1e9) as ours:  # no score, so every read is of the same values
        ours.warm([site.api(site.GAME)])
        env = ours.stack.env | {"DJANGO_SETTINGS_MODULE": "scorecast.settings"}
        fragments = _times(env, "bench.peers.libraries", site.GAME, repeats)
        url = f"unix://{redis_socket(ours.stack.data_dir)}"
        tagged = _times(env, "bench.peers.tags", url, repeats)
    yield from _lines("Three warm fragments, in-process", fragments.pop("Scorecast"), fragments)
    yield from _lines("One hit with three tags, in-process", tagged.pop("cachelayer"), tagged)


def _times(env: dict[str, str], *program: str) -> dict[str, float]:
    command = ["taskset", "-c", str(cores.SERVER), sys.executable, "-m", *program]
    done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    require(done.returncode == 0, done.stderr)
    times: dict[str, float] = json.loads(done.stdout)
    return times


def _lines(work: str, mine: float, peers: dict[str, float]) -> Iterator[Line]:
    for name, theirs in peers.items():
        beside = f"{name} {figure(theirs)} µs"
        yield Line(work, f"{figure(mine)} µs", beside, theirs / mine, FASTER, "x faster")
