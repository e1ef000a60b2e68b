"""A season's points tables and leaders, each added up by the database."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from django.db.models import Aggregate, Count, F, FloatField, Max, Q, QuerySet, Sum
from django.db.models.functions import Cast, NullIf

from matches.data import Leader, Leaders, Standing, Standings

from .ids import team_id
from .models import Delivery, Dismissal, Match, Outcome
from .tables import FROM_MATCH, Table, distinction, is_round_robin, possible_play_offs

LEADERS = 10
COUNTS = {"P": "played", "W": "won", "L": "lost", "T": "tied", "D": "drawn", "NR": "no_result"}
COLUMNS = (*COUNTS, "NRR", "Pts")

Line = Mapping[str, Any]  # one team's totals in one table


def points_table(source: str, season: str) -> Standings:
    outcomes = Outcome.objects.filter(match__source=source, match__season=season)
    play_offs = {
        table for table, pairs in possible_play_offs(outcomes).items() if not is_round_robin(pairs)
    }
    lines = [line for line in _lines(outcomes) if Table.of(line) not in play_offs]
    tables = {table: list(own) for table, own in groupby(sorted(lines, key=_place), key=Table.of)}
    used = {table: _columns(table, own) for table, own in tables.items()}
    columns = tuple(name for name in COLUMNS if any(name in own for own in used.values()))
    rows = (
        _standing(rank, line, table.title(tables), columns, used[table])
        for table, own in tables.items()
        for rank, line in enumerate(own, 1)
    )
    return Standings(columns=columns, rows=tuple(rows), season=season)


def leaders(source: str, season: str) -> tuple[Leaders, ...]:
    return tuple(each for each in _lists(source, season) if each.rows)


def net_run_rate() -> Any:
    """Of any rows that have `runs_for`, `overs_for`, `runs_against` and `overs_against`."""
    return _run_rate("for") - _run_rate("against")


def _lines(outcomes: QuerySet[Outcome]) -> QuerySet[Outcome, Any]:
    return (
        outcomes.filter(match__void=False)
        .values("team", "group", name=F("team__name"), **FROM_MATCH)
        .annotate(
            played=Count("id"),
            **{kind: Count("id", filter=Q(kind=kind)) for kind in Outcome.Kind.values},
            points=2 * F("won") + F("tied") + F("drawn") + F("no_result"),
            nrr=net_run_rate(),
        )
    )


def _run_rate(direction: str) -> Any:
    runs, overs = Sum(f"runs_{direction}"), Sum(f"overs_{direction}")
    return Cast(runs, FloatField()) / NullIf(overs, 0.0)


def _place(line: Line) -> tuple[Table, int, float, int, str]:
    """Order here and not in SQL, where each database sorts names and nulls in its own way."""
    return Table.of(line), -line["points"], -(line["nrr"] or 0), -line["won"], line["name"]


def _columns(table: Table, lines: list[Line]) -> set[str]:
    if table.format == Match.Format.MULTI_DAY:
        return {*COLUMNS} - {"NRR"}
    return {*COLUMNS} if any(line["drawn"] for line in lines) else {*COLUMNS} - {"D"}


def _standing(
    rank: int, line: Line, group: str, columns: tuple[str, ...], used: set[str]
) -> Standing:
    """A season's tables share one list of columns, so each leaves blank those it has no use for."""
    rated = "NRR" in used and line["nrr"] is not None
    nrr = round(line["nrr"], 3) + 0.0 if rated else None  # the sum drops a minus zero
    cells = {column: str(line[field]) for column, field in COUNTS.items()}
    cells |= {"NRR": "-" if nrr is None else f"{nrr:+.3f}", "Pts": str(line["points"])}
    return Standing(
        rank=rank,
        team=line["name"],
        team_id=team_id(line["name"], line["women"]),
        cells=tuple(cells[column] if column in used else "" for column in columns),
        group=group,
        points=line["points"],
        nrr=nrr,
    )


def _lists(source: str, season: str) -> Iterator[Leaders]:
    matches = Match.objects.filter(source=source, season=season, void=False)
    kinds = sorted(matches.values_list("women", "format").distinct())
    for women, format in kinds:
        alike = matches.filter(women=women, format=format)
        counted = Q(innings__match__in=alike, innings__super_over=False)
        credited = Dismissal.objects.filter(counted, bowler__isnull=False)
        runs = _best(Delivery.objects.filter(counted), "batter", "batting", Sum("runs"), women)
        wickets = _best(credited, "bowler", "bowling", Count("id"), women)
        kind = distinction(women, format, kinds)
        for title, rows in (("Most runs", runs), ("Most wickets", wickets)):
            yield Leaders(title=f"{title} ({kind})" if kind else title, rows=rows, season=season)


def _best(
    rows: QuerySet[Any], player: str, team: str, total: Aggregate, women: bool
) -> tuple[Leader, ...]:
    best = (
        rows.values(person=F(f"{player}__person"))
        .annotate(total=total, name=Max(f"{player}__name"), team=Max(f"innings__{team}__name"))
        .order_by("-total", "person")[:LEADERS]
    )
    return tuple(
        Leader(
            id=str(row["person"]),
            name=row["name"],
            team=row["team"],
            team_id=team_id(row["team"], women),
            value=str(row["total"]),
        )
        for row in best
    )
