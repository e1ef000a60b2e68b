"""Reading a match's three warm fragments in-process, beside three caching libraries."""

import json
import math
import subprocess
import sys
from collections.abc import Iterator

from bench import site
from bench.report import Line, Target, figure, require
from bench.tools import cores
from tests.support.stack import ROOT

FASTER = Target("over 1x", lowest=math.nextafter(1, 2))


def measure(quick: bool) -> Iterator[Line]:
    command = ["taskset", "-c", str(cores.SERVER), sys.executable, "-m", "bench.peers.libraries"]
    command += [site.GAME, "3" if quick else "7"]
    with site.running(every=1e9) as ours:  # no score, so every read is of the same values
        ours.warm([site.api(site.GAME)])
        env = ours.stack.env | {"DJANGO_SETTINGS_MODULE": "scorecast.settings"}
        done = subprocess.run(command, env=env, cwd=ROOT, capture_output=True, text=True)
    require(done.returncode == 0, done.stderr)
    times = json.loads(done.stdout)
    mine = times.pop("Scorecast")
    for name, theirs in times.items():
        work, beside = "Three warm fragments, in-process", f"{name} {figure(theirs)} µs"
        yield Line(work, f"{figure(mine)} µs", beside, theirs / mine, FASTER, "x faster")
