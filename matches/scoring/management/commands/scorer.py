"""Prints a link that can score one match."""

from datetime import datetime
from typing import Any

import segno
from django.core.management import BaseCommand, CommandError, CommandParser

from matches.models import League
from matches.scoring import leagues
from matches.scoring.models import Competition, Fixture
from matches.scoring.views.console import new_link

USUAL_ADDRESS = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Print a link that can score one match of an own league. The admin can revoke it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the league's address: /SLUG/")
        parser.add_argument("match", nargs="?", help="its id; default: the next match")
        parser.add_argument("--label", default="", help="who it is for, as the admin will show")

    def handle(self, *args: Any, **options: Any) -> None:
        league, competition = leagues.named_in_command(options["slug"])
        asked = options["match"]
        fixture = _named(league, str(asked)) if asked else _next(league, competition)
        link = new_link(league, fixture, USUAL_ADDRESS, options["label"][:60])
        self.stdout.write(f"Match {fixture.pk}: {fixture}\n{link}")
        if self.stdout.isatty():
            segno.make(link).terminal(self.stdout._out, compact=True)


def _named(league: League, match_id: str) -> Fixture:
    fixtures = Fixture.objects.of(league.source).in_full()
    if league.backend.match_id.fullmatch(match_id) and (found := fixtures.filter(pk=match_id)):
        return found[0]
    raise CommandError(f"{league} has no match {match_id!r}. Its id ends its page's address.")


def _next(league: League, competition: Competition) -> Fixture:
    """Take the first from today that has no result, or else the first that is overdue."""
    fixtures = Fixture.objects.of(league.source).in_full()
    today = datetime.now(competition.clock).date()
    open_ones = sorted(fixtures.filter(status__in=("scheduled", "live")), key=lambda f: f.start)
    ahead = [each for each in open_ones if each.start.astimezone(competition.clock).date() >= today]
    if found := ahead or open_ones:
        return found[0]
    if last := fixtures.last():
        raise CommandError(
            f"No match of {league} is left to play. To correct one, give its id, as in: "
            f"scorecast scorer {league.slug} {last.pk}"
        )
    raise CommandError(
        f"{league} has no fixtures. Run: scorecast import_fixtures {league.slug} FILE"
    )
