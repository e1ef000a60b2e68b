"""A provider's day as it is stored: what was known of each match after the latest reply."""

from collections.abc import Mapping
from datetime import date

from msgspec.structs import replace

from matches.data import Data, Scoreboard

from .known import Absent, Known, Report, ScoreSource, Seen, Unreadable
from .lifetimes import Lifetimes
from .reconciler import Decision, reconcile


class Board(Data, kw_only=True):
    # A row that the reply confirmed has no time of its own, or every poll would be a new version.
    rows: tuple[Known, ...] = ()
    left_out: tuple[str, ...] = ()  # the ids of rows that the reply lacked
    unreadable: tuple[str, ...] = ()  # the ids of listed matches of which nothing is known
    next_day: date | None = None
    previous_day: date | None = None

    def matches(self, read_at: float) -> dict[str, Known]:
        return {
            row.static.id: row if row.confirmed_at else replace(row, confirmed_at=read_at)
            for row in self.rows
        }


def reconcile_board(
    old: Board,
    known: Mapping[str, Known],
    reply: Scoreboard,
    by: ScoreSource,
    now: float,
    lifetimes: Lifetimes,
) -> tuple[Board, dict[str, Decision]]:
    """Apply a reply to each match that is in it or was on the old board."""
    listed = (row.static.id for row in old.rows)
    reports: dict[str, Report] = {key: Absent(by, again=key in old.left_out) for key in listed}
    reports |= dict.fromkeys(reply.unreadable, Unreadable(by))
    reports |= {match.static.id: Seen(match, by) for match in reply.matches}
    decisions, rows = {}, []
    for key, report in reports.items():
        decisions[key] = reconcile(known.get(key), report, now, lifetimes)
        if (row := decisions[key].known) and decisions[key].listed:
            static = report.match.static if isinstance(report, Seen) else row.static
            own_time = 0 if row.confirmed_at == now else row.confirmed_at
            rows.append(replace(row, static=static, confirmed_at=own_time))
    board = Board(
        rows=tuple(sorted(rows, key=lambda row: row.static.id)),
        left_out=tuple(row.static.id for row in rows if isinstance(reports[row.static.id], Absent)),
        unreadable=tuple(key for key in reply.unreadable if not decisions[key].listed),
        next_day=reply.next_day,
        previous_day=reply.previous_day,
    )
    return board, decisions
