"""Everyone plays everyone, by the circle method."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def rounds(teams: Sequence[T], *, double: bool) -> list[list[tuple[T, T]]]:
    """List each round's (home, away) pairs. With an odd number of teams, one rests each round.

    Teams alternate home and away as far as they can, and the second half mirrors the first.
    """
    circle = list(teams)
    fixed = None if len(circle) % 2 else circle.pop()
    size, single = len(circle), []
    for turn in range(size):
        pairs = []
        if fixed is not None:
            pairs.append((circle[turn], fixed) if turn % 2 else (fixed, circle[turn]))
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[turn - step]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        single.append(pairs)
    mirrored = [[(away, home) for home, away in pairs] for pairs in single]
    return single + mirrored if double else single
