"""Finds the league and the match that a command names."""

from django.core.management import CommandError

from matches.archive.models import Match
from matches.models import League


def find_league(slug: str) -> League:
    league = League.objects.filter(slug=slug, provider="archive").first()
    if league is None:
        raise CommandError(f"No archive league is called {slug!r}. import_cricsheet makes one.")
    return league


def find_match(league: League, match_id: str) -> Match:
    match = Match.objects.filter(source=league.source, key=match_id).first()
    if match is None:
        raise CommandError(f"No match {match_id!r} was imported into {league.slug}.")
    return match
