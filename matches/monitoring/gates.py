from collections.abc import Iterable

from cachelayer import Gate
from matches.providers import get_provider


def gates_of(providers: Iterable[str]) -> dict[str, Gate]:
    """Map names to gates. A provider has a second one if its tables are rationed apart."""
    backends = map(get_provider, providers)
    return {gate.name: gate for one in backends for gate in (one.gate, one.extras_gate())}
