"""Which matches belong in one points table, and what that table is called."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Self

from django.db.models import F, QuerySet

from .models import Match, Outcome

Pair = frozenset[int]  # the two teams of a match

# Arguments of `Outcome.objects.values`, which with "group" give the fields of a `Table`.
FROM_MATCH = {name: F(f"match__{name}") for name in ("season", "competition", "women", "format")}


class Table(NamedTuple):
    season: str
    competition: str
    women: bool
    format: str
    group: str  # "Group A", "Super Three"

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        return cls(*(row[field] for field in cls._fields))

    def title(self, among: Collection[Self]) -> str:
        """Say only what tells this table from the others shown."""
        same = {(each.women, each.format) for each in among if each.competition == self.competition}
        several = any(each.competition != self.competition for each in among)
        kind = distinction(self.women, self.format, same)
        return ", ".join(filter(None, (self.competition if several else "", kind, self.group)))


def distinction(women: bool, format: str, among: Collection[tuple[bool, str]]) -> str:
    """Name the players, the format or both, whichever is not the same throughout."""
    words = []
    if any(other != women for other, _ in among):
        words.append("Women" if women else "Men")
    if any(other != format for _, other in among):
        words.append(str(Match.Format(format).label))
    return ", ".join(words)


def possible_play_offs(outcomes: QuerySet[Outcome]) -> dict[Table, set[Pair]]:
    """List who met whom in each stage that has nothing but a name, as "Semi Final" has."""
    met, numbered = defaultdict(set), set()
    for row in outcomes.values(
        "group", "stage_only", "match__home", "match__away", **FROM_MATCH
    ).distinct():
        met[Table.of(row)].add(Pair((row["match__home"], row["match__away"])))
        if not row["stage_only"]:
            numbered.add(Table.of(row))
    return {table: pairs for table, pairs in met.items() if table not in numbered}


def is_round_robin(pairs: set[Pair]) -> bool:
    """Say whether everyone has played everyone. Two teams alone are a final."""
    teams = len({team for pair in pairs for team in pair})
    return teams > 2 and len(pairs) == teams * (teams - 1) // 2
