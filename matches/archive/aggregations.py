"""A season's points table and leaders, each added up by the database."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.db.models import Aggregate, Count, F, FloatField, Max, Q, QuerySet, Sum
from django.db.models.functions import Cast, NullIf

from matches.data import Leader, Leaders, Standing, Standings

from .models import Delivery, Dismissal, Outcome

LEADERS = 10
COLUMNS = {"P": "played", "W": "won", "L": "lost", "T": "tied", "NR": "no_result"}


def points_table(source: str, season: str) -> Standings:
    lines = (
        Outcome.objects.filter(match__source=source, match__season=season)
        .values("team", "group", competition=F("match__competition"), name=F("team__name"))
        .annotate(
            played=Count("id"),
            **{kind: Count("id", filter=Q(kind=kind)) for kind in Outcome.Kind.values},
            points=2 * F("won") + F("tied") + F("no_result"),
            nrr=_run_rate("for") - _run_rate("against"),
        )
    )
    several = len({line["competition"] for line in lines}) > 1
    rows = (
        _standing(rank, line, ", ".join(filter(None, (competition if several else "", group))))
        for (competition, group), table in groupby(
            sorted(lines, key=_place), key=itemgetter("competition", "group")
        )
        for rank, line in enumerate(table, 1)
    )
    return Standings(columns=(*COLUMNS, "NRR", "Pts"), rows=tuple(rows))


def leaders(source: str, season: str) -> tuple[Leaders, ...]:
    counted = Q(
        innings__match__source=source, innings__match__season=season, innings__super_over=False
    )
    runs = _best(Delivery.objects.filter(counted), "batter", "batting", Sum("runs"))
    credited = Dismissal.objects.filter(counted, bowler__isnull=False)
    wickets = _best(credited, "bowler", "bowling", Count("id"))
    lists = (Leaders(title="Most runs", rows=runs), Leaders(title="Most wickets", rows=wickets))
    return tuple(each for each in lists if each.rows)


def _run_rate(direction: str) -> Any:
    runs, overs = Sum(f"runs_{direction}"), Sum(f"overs_{direction}")
    return Cast(runs, FloatField()) / NullIf(overs, 0.0)


def _place(line: Mapping[str, Any]) -> tuple[str, str, int, float, str]:
    """Order here and not in SQL, where each database sorts names and nulls in its own way."""
    return line["competition"], line["group"], -line["points"], -(line["nrr"] or 0), line["name"]


def _standing(rank: int, line: Mapping[str, Any], group: str) -> Standing:
    nrr = None if line["nrr"] is None else round(line["nrr"], 3) + 0.0  # the sum drops a minus zero
    counts = (str(line[field]) for field in COLUMNS.values())
    return Standing(
        rank=rank,
        team=line["name"],
        cells=(*counts, "-" if nrr is None else f"{nrr:+.3f}", str(line["points"])),
        group=group,
        points=line["points"],
        nrr=nrr,
    )


def _best(rows: QuerySet[Any], player: str, team: str, total: Aggregate) -> tuple[Leader, ...]:
    best = (
        rows.values(person=F(f"{player}__person"))
        .annotate(total=total, name=Max(f"{player}__name"), team=Max(f"innings__{team}__name"))
        .order_by("-total", "person")[:LEADERS]
    )
    return tuple(
        Leader(name=row["name"], team=row["team"], value=str(row["total"])) for row in best
    )
