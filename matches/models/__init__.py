from .league import League, Notice
from .site import Site

__all__ = ["League", "Notice", "Site"]
