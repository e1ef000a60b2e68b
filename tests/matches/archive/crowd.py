"""A crowd and an admin on a real stack. The benchmark borrows these, so they need no pytest."""

import asyncio
import time
from collections import Counter

import httpx

from tests.support.stack import ROOT

COUNTED = {
    "SCORECAST_PROVIDERS": "archive=tests.matches.archive.counting.CountingArchive",
    "PYTHONPATH": str(ROOT),
}


def aggregations(stack):
    """Count the runs of each aggregation since the last call."""
    log = stack.data_dir / "aggregations"
    log.touch()
    runs = Counter(log.read_text().split())
    log.write_text("")
    return runs


def begun(stack):
    log = stack.data_dir / "aggregations"
    return set(log.read_text().split()) if log.exists() else set()


def crowd(stack, paths):
    """Ask for every path at once, and return each reply's status and seconds."""

    async def ask(path):
        started = time.monotonic()
        reader, writer = await asyncio.open_connection("127.0.0.1", stack.port)
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".encode()
        )
        reply = await reader.read()
        writer.close()
        return int(reply.split(maxsplit=2)[1]), time.monotonic() - started

    async def everyone():
        async with asyncio.timeout(120):
            return await asyncio.gather(*map(ask, paths))

    return asyncio.run(everyone())


def log_in(stack, username, password):
    """Go through the admin's login form, and say whether it let the admin in."""
    with httpx.Client(base_url=stack.url, timeout=60, trust_env=False) as browser:
        token = browser.get("/admin/login/").cookies["csrftoken"]
        form = {"username": username, "password": password, "csrfmiddlewaretoken": token}
        return browser.post("/admin/login/", data=form).status_code == 302
