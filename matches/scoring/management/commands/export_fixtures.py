"""Writes a season's fixtures and results to a spreadsheet."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from matches.scoring import leagues, sheets


class Command(BaseCommand):
    help = "Write a season of an own league to a CSV or XLSX file that imports again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug", help="the league's address: /SLUG/")
        parser.add_argument("file", type=Path, help="XLSX if its name ends so, and else CSV")
        parser.add_argument("--season", metavar="NAME", help="default: the one added last")

    def handle(self, *args: Any, **options: Any) -> None:
        _, competition = leagues.named_in_command(options["slug"])
        seasons, path = competition.seasons.all(), Path(options["file"])
        season = (seasons.filter(name=options["season"]) if options["season"] else seasons).first()
        if season is None:
            known = ", ".join(season.name for season in seasons) or "none"
            raise CommandError(f"{competition} has no such season. Its seasons: {known}.")
        try:
            path.write_bytes(sheets.export(season, xlsx=path.suffix.lower() == ".xlsx"))
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Wrote {season} to {path}")
