"""A league's slow-moving reads, each shared by every zone and day."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from cachelayer import NotFound, cached, loading
from matches.data import Article, Leaders, Squad, Standings
from matches.lifetimes import LIFETIMES
from matches.providers import Extra, Provider, open_feed

SQL_WAIT = 35  # a little over an aggregation's deadline


@contextmanager
def _asking(feed: str, extra: Extra) -> Iterator[tuple[Provider, str]]:
    provider, source = open_feed(feed)
    if extra in provider.fresh_for:
        loading().fresh_for = provider.fresh_for[extra]
    # A league that has no table has none in half a minute either, so that is kept as an answer.
    with suppress(NotFound), provider.extras_gate().call(spare=True):
        yield provider, source


@cached("standings:{feed}:{season}", fresh_for=LIFETIMES.standings, wait=SQL_WAIT, queue="bulk")
def standings(feed: str, season: str) -> Standings:
    with _asking(feed, "standings") as (provider, source):
        return provider.standings(source, season)
    return Standings()


@cached("leaders:{feed}:{season}", fresh_for=LIFETIMES.leaders, wait=SQL_WAIT, queue="bulk")
def leaders(feed: str, season: str) -> tuple[Leaders, ...]:
    with _asking(feed, "leaders") as (provider, source):
        return provider.leaders(source, season)
    return ()


@cached("news:{feed}", fresh_for=LIFETIMES.news, queue="bulk")
def news(feed: str) -> tuple[Article, ...]:
    with _asking(feed, "news") as (provider, source):
        return provider.news(source)
    return ()


@cached("squads:{feed}", fresh_for=LIFETIMES.squads, queue="bulk")
def squads(feed: str) -> dict[str, Squad]:
    with _asking(feed, "squads") as (provider, source):
        return provider.squads(source)
    return {}


@cached("span:{feed}", fresh_for=LIFETIMES.slow)
def span(feed: str) -> tuple[date, date]:
    """A historical league's first and latest days with play; today, while it has none."""
    provider, source = open_feed(feed)
    with provider.gate.call():
        return provider.span(source) or (provider.today(), provider.today())
