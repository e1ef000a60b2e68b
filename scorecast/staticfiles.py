"""Static files under /static/<release>/, compressed, with no `collectstatic` to remember.

The release is in the folder and not in each file's name, so that ES modules which import each
other by relative path change together.
"""

import re
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

_ANY_RELEASE = re.compile(r"\A/static/(?:[0-9a-f]{12}/)?")


class Storage(StaticFilesStorage):
    """Remembers addresses. A page has a dozen, and working them out was a seventh of its render."""

    def __init__(self) -> None:
        super().__init__()
        self.url = lru_cache(maxsize=256)(self.url)  # type: ignore[method-assign]


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves this release's address for ever. Any other, or none, gets the file for a minute.

    Pages of two releases are about during an upgrade, and other sites link to a lasting address.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        _collect(Path(settings.STATIC_ROOT))
        super().__init__(get_response)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        file = self.files.get(_ANY_RELEASE.sub(self.static_prefix, request.path_info))
        response: HttpResponseBase = (
            self.serve(file, request) if file else self.get_response(request)
        )
        if file and request.path_info.startswith(self.static_prefix):
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response


def discard_other_releases() -> None:
    current = Path(settings.STATIC_ROOT)
    for folder in current.parent.glob("*"):
        if folder != current:
            shutil.rmtree(folder)


def _collect(root: Path) -> None:
    if root.exists():
        return
    root.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, "draft")
        for finder in finders.get_finders():
            for name, storage in finder.list([".*"]):
                _add(Path(storage.path(name)), draft / name)
        with suppress(OSError):  # another process finished first, with the same files
            draft.rename(root)


def _add(source: Path, target: Path) -> None:
    if target.exists():  # the first app in line wins
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target)
    compressor = Compressor(use_brotli=False, quiet=True)
    if compressor.should_compress(target.name):
        compressor.compress(str(target))
