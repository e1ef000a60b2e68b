"""Match pages as plain DRF would serve them. `VIEW` chooses one, and `ORIGIN` has the data."""

import os

import httpx
from django.core.cache import cache
from django.urls import path
from django.views.decorators.cache import cache_page
from django.views.decorators.gzip import gzip_page
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

LIFETIMES = {"static": 6 * 3600, "slow": 60, "volatile": 5}
origin = httpx.Client(base_url=os.environ["ORIGIN"])


@api_view()
def fragments(request: Request, game: str) -> Response:
    found = cache.get_many([f"{name}:{game}" for name in LIFETIMES])
    for name, lifetime in LIFETIMES.items():
        if (key := f"{name}:{game}") not in found:
            found[key] = origin.get(f"{request.path}{name}/").raise_for_status().json()
            cache.set(key, found[key], lifetime)
    return Response({name: found[f"{name}:{game}"] for name in LIFETIMES})


@api_view()
def from_provider(request: Request, game: str) -> Response:
    events = origin.get("scoreboard").raise_for_status().json()["events"]
    summary = origin.get("summary", params={"event": game}).raise_for_status().json()
    return Response({"event": next(one for one in events if one["id"] == game), **summary})


VIEWS = {
    "get_many": gzip_page(fragments),
    # In this order, hits are not compressed again.
    "cache_page": cache_page(5)(gzip_page(fragments)),
    "whole_page": cache_page(5)(from_provider),
}
urlpatterns = [path("api/v1/leagues/nfl/matches/<game>/", VIEWS[os.environ["VIEW"]])]
