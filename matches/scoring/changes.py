"""Tells the layers above what has changed, once it is committed."""

import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver
from django.utils import timezone

from cachelayer import Unavailable
from matches import private_redis
from matches.providers.signals import changed

from .log import Log
from .models import Competition, Deduction, Fixture, Player, Season, Team

MOST_AT_ONCE = 50  # matches; after a larger edit, each is loaded when it is next read


@dataclass
class Edits:
    """What one transaction has done to one league. An import saves hundreds of rows."""

    days: set[date] = field(default_factory=set)
    matches: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)


class _Pending(threading.local):
    """After a rollback its edits go out with the next commit's, which costs only a refresh."""

    def __init__(self) -> None:
        self.by_feed: defaultdict[str, Edits] = defaultdict(Edits)


_pending = _Pending()


def before_start(fixture: Fixture) -> None:
    """An event is the difference between two cached states, so the first of them must be there."""
    _send(fixture.season.competition.feed, match_ids=[str(fixture.pk)], at_once=True)


def scored(fixture: Fixture, was_on: date, *, tables: bool) -> None:
    feed, days = fixture.season.competition.feed, {was_on, fixture.day}
    _send(feed, days=days, match_ids=[str(fixture.pk)], tables=tables, at_once=True)


def edited(fixture: Fixture) -> None:
    _note(fixture.season.competition, Edits({fixture.day}, {str(fixture.pk)}))


@receiver(post_save, sender=Fixture)
def _fixture_saved(instance: Fixture, **kwargs: Any) -> None:
    edited(instance)


@receiver(pre_delete, sender=Fixture)
def _fixture_deleted(instance: Fixture, **kwargs: Any) -> None:
    _note(instance.season.competition, Edits({instance.day}, deleted={str(instance.pk)}))


@receiver(post_save, sender=Team)
def _team_saved(instance: Team, **kwargs: Any) -> None:
    plays = Q(home=instance) | Q(away=instance)
    for fixture in Fixture.objects.in_full().filter(plays, sequence__gt=0):
        Log(fixture).restate()


@receiver([post_save, pre_delete], sender=Competition)
@receiver([post_save, pre_delete], sender=Season)
@receiver([post_save, pre_delete], sender=Deduction)
@receiver([post_save, pre_delete], sender=Team)
@receiver([post_save, pre_delete], sender=Player)
def _row_changed(instance: Competition | Season | Deduction | Team | Player, **kwargs: Any) -> None:
    """Find the matches that show it, or whose table does."""
    match instance:
        case Competition():
            competition, showing = instance, Q(season__competition=instance)
        case (Season() as season) | Deduction(season=season):
            competition, showing = season.competition, Q(season=season)
        case (Team() as team) | Player(team=team):
            competition, showing = team.competition, Q(home=team) | Q(away=team)
    days = dict(Fixture.objects.filter(showing).values_list("pk", "day"))
    _note(competition, Edits({timezone.now().date(), *days.values()}, set(map(str, days))))


def _note(competition: Competition, edits: Edits) -> None:
    pending = _pending.by_feed[competition.feed]
    pending.days |= edits.days
    pending.matches |= edits.matches
    pending.deleted |= edits.deleted
    transaction.on_commit(_send_edits, robust=True)


def _send_edits() -> None:
    while _pending.by_feed:
        feed, edits = _pending.by_feed.popitem()
        matches = edits.matches - edits.deleted
        _send(feed, match_ids=edits.deleted, purge=True)
        _send(feed, match_ids=matches, at_once=len(matches) <= MOST_AT_ONCE)
        _send(feed, days=edits.days, at_once=True)


def _send(feed: str, **change: Any) -> None:
    """The change is stored whether or not the cache hears of it."""
    if not private_redis.is_absent():
        with suppress(Unavailable):
            changed.send(Competition, feed=feed, **change)
