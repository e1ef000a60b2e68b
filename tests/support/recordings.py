"""Recorded provider replies. They are other people's content, so they live outside the project."""

import gzip
import json
from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
needs_recordings = pytest.mark.skipif(
    not DATA.is_dir(), reason="the provider recordings are not beside this checkout"
)


def recording(name):
    return json.loads(gzip.decompress((DATA / f"{name}.json.gz").read_bytes()))
