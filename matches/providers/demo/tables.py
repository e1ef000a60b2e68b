"""The table and the leaders, added up from finished matches."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from matches.cricket import SIDES, other
from matches.data import Leader, Leaders, Standing, Standings, Team, Zone

from .schedule import player_id
from .simulation import SideTotals, Simulation

LEADERS = 5
STAGE = "Latest round of matches"  # the demo has no seasons
PLAY_OFF_PLACES, RELEGATED = 4, 2

Results = list[tuple[SideTotals, SideTotals]]  # from each match: its own, and its opponent's


def standings(played: Sequence[Simulation]) -> Standings:
    cricket, for_a_win = played[0].sport == "cricket", played[0].points_for_a_win
    lines = []
    for team, results in _results(played).items():
        margins = [ours.scored - theirs.scored for ours, theirs in results]
        won, level = sum(margin > 0 for margin in margins), margins.count(0)
        record = (len(margins), won, level, len(margins) - won - level)
        margin = _net_run_rate(results) if cricket else sum(margins)
        lines.append((won * for_a_win + level, margin, team.name, team.id, record))
    rows = tuple(
        Standing(
            rank=rank,
            team=team,
            team_id=team_id,
            cells=(*map(str, record), f"{margin:+.{3 if cricket else 0}f}", str(points)),
            points=points,
            nrr=margin if cricket else None,
            zone=_zone(played[0], rank, len(lines)),
        )
        for rank, (points, margin, team, team_id, record) in enumerate(
            sorted(lines, reverse=True), 1
        )
    )
    level_column, margin_column = ("T", "NRR") if cricket else ("D", "+/-")
    return Standings(
        columns=("P", "W", level_column, "L", margin_column, "Pts"), rows=rows, stage=STAGE
    )


def leaders(played: Sequence[Simulation]) -> tuple[Leaders, ...]:
    totals: defaultdict[str, Counter[tuple[str, Team]]] = defaultdict(Counter)
    for team, results in _results(played).items():
        for ours, _ in results:
            for title, counts in ours.by_player.items():
                totals[title].update({(name, team): count for name, count in counts.items()})
    return tuple(
        Leaders(
            title=title,
            stage=STAGE,
            rows=tuple(
                Leader(
                    id=player_id(name), name=name, team=team.name, team_id=team.id, value=str(count)
                )
                for (name, team), count in counts.most_common(LEADERS)
            ),
        )
        for title, counts in totals.items()
    )


def _zone(match: Simulation, rank: int, teams: int) -> Zone | None:
    if match.sport == "soccer" and rank > teams - RELEGATED:
        return Zone(name="Relegation", down=True)
    return Zone(name="Play-offs") if rank <= PLAY_OFF_PLACES else None


def _results(played: Sequence[Simulation]) -> dict[Team, Results]:
    results = defaultdict(list)
    for match in played:
        totals = {side: match.totals(side) for side in SIDES}
        for side, club in match.clubs.items():
            results[club.team].append((totals[side], totals[other(side)]))
    return results


def _net_run_rate(results: Results) -> float:
    scored, conceded = (
        6 * sum(r.rate[0] for r in totals) / sum(r.rate[1] for r in totals)
        for totals in zip(*results, strict=True)
    )
    return round(scored - conceded, 3)
