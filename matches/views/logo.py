"""The site's own logo."""

from functools import lru_cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from matches import directory
from matches.models import Site


@require_safe
def logo(request: HttpRequest, version: str) -> HttpResponse:
    if request.path != directory.current().site.logo_url:
        raise Http404
    image, media_type = _image(version)
    forever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(image, media_type, headers=forever)


@lru_cache(maxsize=1)
def _image(version: str) -> tuple[bytes, str]:
    site = Site.objects.filter(logo_version=version).first()
    if site is None:
        raise Http404
    return bytes(site.logo), site.logo_type
