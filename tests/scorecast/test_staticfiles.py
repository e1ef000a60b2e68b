import gzip
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.http import HttpResponseNotFound
from django.templatetags.static import static

from scorecast.staticfiles import StaticFilesMiddleware

NAME = "admin/css/base.css"


@pytest.fixture
def get(rf):
    middleware = StaticFilesMiddleware(lambda request: HttpResponseNotFound())
    return lambda path: middleware(rf.get(path, headers={"Accept-Encoding": "gzip"}))


def test_a_file_is_compressed_and_kept_for_a_year_under_its_release(get, settings):
    response = get(static(NAME))
    assert static(NAME) == f"/static/{settings.RELEASE}/{NAME}"
    assert response["Cache-Control"] == "max-age=31536000, public, immutable"
    assert response["Vary"] == "Accept-Encoding"
    assert gzip.decompress(response.getvalue()) == Path(finders.find(NAME)).read_bytes()
    response.file_to_stream.close()


@pytest.mark.parametrize("prefix", ["/static/", "/static/0123456789ab/"])
def test_another_release_or_none_gets_the_file_for_a_minute(get, prefix):
    response = get(prefix + NAME)
    assert (response.status_code, response["Cache-Control"]) == (200, "max-age=60, public")
    response.file_to_stream.close()


@pytest.mark.parametrize("name", ["missing.css", "../../secret_key", "admin/"])
def test_nothing_else_is_served(get, settings, name):
    response = get(settings.STATIC_URL + name)
    assert response.status_code == 404
    assert "Cache-Control" not in response
