"""Redis: the connection, what is stored there, the scripts that write it, and the last copies."""

from .copies import last_copies

__all__ = ["last_copies"]
