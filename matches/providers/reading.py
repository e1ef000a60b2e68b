"""Another name for `vendor_json`, which providers outside this project import."""

from .vendor_json import Json, Malformed, read_matches, require_match

__all__ = ["Json", "Malformed", "read_matches", "require_match"]
