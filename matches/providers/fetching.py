"""How the site asks a provider for matches. Whatever comes through here has its numbers."""

from datetime import date

from msgspec.structs import replace

from matches.data import Match, Scoreboard

from .base import Provider
from .text_scores import with_numbers


def fetch_scoreboard(provider: Provider, source: str, day: date) -> Scoreboard:
    return _numbered(provider.scoreboard(source, day))


def fetch_scoreboards(
    provider: Provider, source: str, first: date, last: date
) -> dict[date, Scoreboard] | None:
    boards = provider.scoreboards(source, first, last)
    return None if boards is None else {day: _numbered(board) for day, board in boards.items()}


def fetch_summary(provider: Provider, source: str, match_id: str) -> Match:
    return with_numbers(provider.summary(source, match_id))


def _numbered(board: Scoreboard) -> Scoreboard:
    return replace(board, matches=tuple(map(with_numbers, board.matches)))
