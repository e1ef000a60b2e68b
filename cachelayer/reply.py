"""Names of the first release, for what is now one class."""

from .edge.copy import Copy, Headers

__all__ = ["Answer", "Headers", "Reply"]

Answer = Reply = Copy
