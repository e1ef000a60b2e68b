"""The zone and the day that a visitor is asking about."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple
from urllib.parse import unquote

from django.conf import settings
from rest_framework.request import Request

from matches import zones
from matches.listings import Day, DayError, pick_day
from matches.models import League

from .errors import BadParameter


class Zone(NamedTuple):
    name: str
    source: Literal["query", "cookie", "default"]

    def context(self) -> dict[str, object]:
        return {
            "zone": self.name,
            "zone_from": self.source,
            "zones": zones.choices(),
            "today": zones.today(self.name),
        }


def zone_of(request: Request) -> Zone:
    if asked := request.query_params.get("tz"):
        if name := zones.spelled(asked):
            return Zone(name, "query")
        raise BadParameter("tz", "must name a time zone, such as America/New_York")
    if name := zones.spelled(unquote(request.COOKIES.get("tz", ""))):
        return Zone(name, "cookie")
    return Zone(settings.TIME_ZONE, "default")


def day_of(request: Request, league: League, zone: Zone) -> Day:
    asked = request.query_params.get("date")
    try:
        return pick_day(league, zone.name, None if asked is None else _parse_date(asked))
    except DayError as error:
        raise BadParameter("date", str(error)) from error


def _parse_date(text: str) -> date:
    if re.fullmatch(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise DayError("must be a date such as 2026-05-31")
