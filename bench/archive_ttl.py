"""Settings that add `/ttl/SLUG/`: the archive's aggregations behind Django's `get_or_set`."""

from collections.abc import Callable

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse

from scorecast.settings import *  # noqa: F403
from scorecast.settings import MIDDLEWARE

MIDDLEWARE.append(f"{__name__}.plain_ttl")
CELERY_BEAT_SCHEDULE = {}  # the warmer would refresh the entries before the crowd came
View = Callable[[HttpRequest], HttpResponse]


def plain_ttl(get_response: View) -> View:
    from matches.providers import get_provider  # not before the settings have loaded

    archive = get_provider("archive")

    def answer(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/ttl/"):
            return get_response(request)
        slug = request.path.split("/")[2]
        table = cache.get_or_set(f"table:{slug}", lambda: archive.standings(slug, ""), 60)
        leaders = cache.get_or_set(f"leaders:{slug}", lambda: archive.leaders(slug, ""), 60)
        return HttpResponse(repr((table, leaders)), content_type="text/plain")

    return answer
