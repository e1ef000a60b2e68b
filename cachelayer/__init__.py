"""Stale-while-revalidate caching for Django, with one load per source across all processes.

    @cached("forecast:{city}", fresh_for=60)
    def forecast(city: str) -> Forecast: ...

docs/cachelayer.md tells how a read, a refresh and an outage unfold. To read the source, start at
`api.py` and follow a miss through `flight.py` and `load.py`, and a stale read through `refresh.py`.
"""

from .api import cached
from .errors import Failure, NotFound, Outage, Unavailable
from .gate import Gate
from .load import loading
from .refs import Reading, Ref, Slot, peek

__all__ = [
    "Failure",
    "Gate",
    "NotFound",
    "Outage",
    "Reading",
    "Ref",
    "Slot",
    "Unavailable",
    "cached",
    "loading",
    "peek",
]
