"""A team's crest. Its address changes with the picture."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from matches.scoring.models import Team


@require_safe
def crest(request: HttpRequest, team: int, version: str) -> HttpResponse:
    forever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_picture(team, version), "image/png", headers=forever)


@lru_cache(maxsize=256)
def _picture(team: int, version: str) -> bytes:
    found = Team.objects.filter(pk=team, crest_version=version).first()
    if found is None:
        raise Http404
    return bytes(found.crest)
