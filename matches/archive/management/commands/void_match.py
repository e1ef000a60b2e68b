"""Takes a match out of the table and the leaders, which no file of Cricsheet's can say."""

from typing import Any

from django.core.management import BaseCommand, CommandParser, call_command

from matches.archive.expiry import NO_REDIS, Expiry
from matches.archive.management.arguments import find_league, find_match


class Command(BaseCommand):
    help = "Make an imported match count for neither the table nor the leaders."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="an archive league")
        parser.add_argument("match_id", help="the number in the match's address")
        parser.add_argument("--undo", action="store_true", help="make it count again")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        league = find_league(options["slug"])
        match = find_match(league, options["match_id"])
        match.void = not options["undo"]
        match.save(update_fields=["void"])
        expiry = Expiry(league.feed, lambda: self.stderr.write(NO_REDIS))
        expiry.expire_days(match.days)
        expiry.purge_match(match.key)
        self.stdout.write(f"{match} on {match.first_day} {'is void' if match.void else 'counts'}.")
