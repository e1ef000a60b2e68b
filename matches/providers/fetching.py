"""How the site asks a provider for matches. Whatever comes through here has its numbers."""

from datetime import date

from msgspec.structs import replace

from matches.data import Match, Scoreboard

from .base import Provider
from .text_scores import with_numbers


def fetch_scoreboard(provider: Provider, source: str, day: date) -> Scoreboard:
    board = provider.scoreboard(source, day)
    return replace(board, matches=tuple(map(with_numbers, board.matches)))


def fetch_summary(provider: Provider, source: str, match_id: str) -> Match:
    return with_numbers(provider.summary(source, match_id))
