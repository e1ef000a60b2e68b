"""The hot page while the provider is down, beside a second Scorecast whose provider is up."""

import time
from collections.abc import Iterator

from bench import site, throughput
from bench.report import Line, at_least, figure, require
from tests.support.stub import status


def measure(quick: bool) -> Iterator[Line]:
    with site.running() as failing, site.running() as healthy:
        before, _ = throughput.sample(failing.url)
        failing.stub.fault, began = status(500), time.monotonic()
        while not site.calls_between(failing.stub, began, time.monotonic()):
            throughput.sample(failing.url)
            time.sleep(0.2)
        urls = {"down": failing.url, "up": healthy.url}
        down, up = throughput.rates(urls, gzip=False, quick=quick).values()
        require(throughput.sample(failing.url)[0] == before, "The provider was not down")
        beside = f"provider up {figure(up)}/s"
        work = "Hot page, provider down"
        yield Line(work, f"{figure(down)}/s", beside, down / up, at_least(0.9), "x")
