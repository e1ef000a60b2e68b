"""A match as three separately cached fragments, and the provider reads that fill them."""

from .corrections import expire_match, purge_match, refresh_match
from .match import Fragments, read_match, stored_match
from .supplements import read_commentary, read_preview, stored_commentary

__all__ = [
    "Fragments",
    "expire_match",
    "purge_match",
    "read_commentary",
    "read_match",
    "read_preview",
    "refresh_match",
    "stored_commentary",
    "stored_match",
]
