"""Ids made from names, so that they are the same in every import and on every database."""

from hashlib import blake2b

import msgspec


def digest(*parts: object) -> int:
    encoded = msgspec.json.encode(parts, order="deterministic")
    return int.from_bytes(blake2b(encoded, digest_size=8).digest()) >> 1


def team_id(name: str, women: bool) -> str:
    """Cricsheet calls a club's men and its women by one name, but they are two teams."""
    return f"{digest(name)}-women" if women else str(digest(name))


def made_up_key(fixture: int) -> str:
    """Give an id to a match that has none of Cricsheet's."""
    return f"9{fixture % 10**14:014}"
