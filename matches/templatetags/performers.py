"""Each side's best players, picked from the box score."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django import template

from matches.data import Slow, Table

from .figures import size

register = template.Library()


class Measure(NamedTuple):
    title: str
    table: str
    columns: tuple[str, ...]  # the first one decides


class Performer(NamedTuple):
    name: str
    line: str


class Duel(NamedTuple):
    title: str
    home: Performer | None
    away: Performer | None


MEASURES = {
    "football": (
        Measure("Passing", "Passing", ("YDS", "TD", "INT")),
        Measure("Rushing", "Rushing", ("YDS", "CAR", "TD")),
        Measure("Receiving", "Receiving", ("YDS", "REC", "TD")),
    ),
    "basketball": (
        Measure("Points", "Players", ("PTS", "FG")),
        Measure("Rebounds", "Players", ("REB",)),
        Measure("Assists", "Players", ("AST",)),
    ),
    "baseball": (
        Measure("Batting", "Batting", ("H", "RBI", "HR")),
        Measure("Pitching", "Pitching", ("IP", "K", "ER")),
    ),
    "hockey": (Measure("In goal", "Goalies", ("SV", "GA")),),
}


@register.filter
def top_performers(slow: Slow, sport: str) -> list[Duel]:
    duels = (
        Duel(measure.title, _best(slow.home_box, measure), _best(slow.away_box, measure))
        for measure in MEASURES.get(sport, ())
    )
    return [duel for duel in duels if duel.home or duel.away]


def _best(box: Sequence[Table], measure: Measure) -> Performer | None:
    best = max(_candidates(box, measure), key=lambda candidate: candidate[0], default=None)
    return best[1] if best and best[0][0] > 0 else None


def _candidates(box: Sequence[Table], measure: Measure) -> Iterator[tuple[list[float], Performer]]:
    for table in box:
        if table.title == measure.table and measure.columns[0] in table.columns:
            for row in table.rows:
                cells = dict(zip(table.columns, row.cells, strict=False))
                shown = [(cells[name], name) for name in measure.columns if name in cells]
                line = ", ".join(map(" ".join, shown))
                yield [size(figure) for figure, _ in shown], Performer(row.label, line)
