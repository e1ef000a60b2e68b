"""The public names: the site uses no others, and those of the first release all still work."""

import ast
import re
import sys
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

import cachelayer
from cachelayer import cached, released, tasks
from cachelayer.store.lease import Lease
from tests.support.stack import ROOT
from tests.support.waiting import settle

PUBLIC = ("", ".asgi", ".broker", ".conf", ".edge", ".gate", ".metrics", ".ops", ".trace")
RELEASED = {
    "": "Failure Gate NotFound Outage Reading Ref Slot Unavailable cached loading peek "
    "breaker budget changes metrics",
    ".api": "Call",
    ".apps": "CachelayerConfig",
    ".asgi": "App Message Receive Scope Send Turns",
    ".breaker": "Breaker failing reset",
    ".budget": "WINDOWS Limit parse",
    ".changes": "listen",
    ".conf": "Options",
    ".edge": "Edge Stamp Vary offer",
    ".errors": "Throttled",
    ".gate": "Status",
    ".lease": "Lease",
    ".link": "link",
    ".lru": "Lru",
    ".metrics": "Series",
    ".middleware": "ServerTimingMiddleware",
    ".refresh": "broker",
    ".store": "last_copies",
    ".trace": "WORST_LAST tracing",
}


def is_public(module, name):
    inner = module.removeprefix("cachelayer")
    is_module = f"{inner}.{name}" in PUBLIC
    return is_module or (inner in PUBLIC and name in getattr(import_module(module), "__all__", ()))


def trespasses(tree):
    hidden = {"entry", *(name for _, name, _ in released.METHODS)}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("cachelayer"):
            yield from (each.name for each in node.names if not is_public(node.module, each.name))
        elif isinstance(node, ast.Import):
            yield from (each.name for each in node.names if each.name.startswith("cachelayer"))
        elif isinstance(node, ast.Attribute) and node.attr in hidden:
            yield node.attr


def test_the_site_uses_public_names_only():
    found = [
        f"{path.relative_to(ROOT)}: {name}"
        for package in ("matches", "scorecast")
        for path in (ROOT / package).rglob("*.py")
        if "cachelayer" in (source := path.read_text())
        for name in trespasses(ast.parse(source))
    ]
    templates = (ROOT / "templates").rglob("*.html")
    assert found + [path for path in templates if re.search(r"\.entry\.", path.read_text())] == []


@pytest.mark.parametrize(("module", "names"), RELEASED.items())
def test_released_names_are_where_they_were(module, names):
    found = import_module(f"cachelayer{module}")
    assert [name for name in names.split() if not hasattr(found, name)] == []


def test_released_verbs_still_load(score, upstream):
    reading = score.at().load_unless_broken()
    reading.reload()
    reading.reload(early=True)
    score.at().stored().revalidate(early=True)
    settle()
    assert upstream.calls == 3


def test_a_refresh_that_the_first_release_queued_is_run(score, upstream):
    arguments = msgspec.msgpack.encode({"match": "final"}).hex()
    message = ("score:final", score.id, arguments, 0.0, Lease.queue("score:final").token)
    tasks.refresh.app.tasks["cachelayer.refresh"](*message)
    assert score.at().stored().value == "first"


def test_a_hit_crosses_four_files(redis):
    @cached("four:{city}:{days}", fresh_for=60, tags=("city:{city}",))
    def forecast(city: str, days: int) -> dict[str, int]:
        return {city: days}

    forecast("Oslo", 3)
    files, package = set(), Path(cachelayer.__file__).parent
    sys.setprofile(lambda frame, event, _: files.add(Path(frame.f_code.co_filename)))
    try:
        forecast("Oslo", 3)
    finally:
        sys.setprofile(None)
    crossed = sorted(str(path.relative_to(package)) for path in files if package in path.parents)
    assert crossed == ["core/refs.py", "decorator/function.py", "metrics.py", "store/copies.py"]
