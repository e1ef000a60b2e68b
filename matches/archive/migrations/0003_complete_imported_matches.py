"""Works out, for the matches already imported, what an import now stores.

Of the project's code it uses only cricket's arithmetic, which knows no table.
"""

import re
from collections import defaultdict
from hashlib import blake2b
from itertools import product
from typing import Any

import msgspec
from django.db import migrations

from matches import cricket

NUMBER = re.compile(r"(?:^|, )(Match [0-9]+)\Z")
NAMES = {f"{role}__name": role for role in ("batter", "non_striker", "bowler")}
FIGURES = ("over", "runs", "all_run", "wides", "no_balls", "byes", "leg_byes", "penalties")


def complete(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("archive", "Match").objects.using(schema_editor.connection.alias)
    for pk in list(matches.values_list("pk", flat=True)):
        match = matches.select_related("home", "away").get(pk=pk)
        game = _game(match)
        match.women = _is_womens(match)
        match.format = _format(match)
        match.player_ids = game.player_ids
        match.final_score = msgspec.to_builtins(cricket.score(game))
        match.save()
        if not match.outcome_set.exists():
            _add_outcomes(match, game)
        if game.result.kind == "draw":
            match.outcome_set.filter(kind="no_result").update(kind="drawn")


def _is_womens(match: Any) -> bool:
    """The gender was not stored, but it went into `fixture`, so try the digest with it.

    So did the stage and the number, which were stored as "Super Eights, Group 1, Match 41".
    """
    parts = match.stage.split(", ")
    stages = (", ".join(parts[:length]) for length in range(len(parts) + 1))
    teams = sorted([match.home.name, match.away.name])
    for stage, number in product(stages, ("", *NUMBER.findall(match.stage))):
        encoded = msgspec.json.encode((match.first_day, teams, "female", stage, number))
        if int.from_bytes(blake2b(encoded, digest_size=8).digest()) >> 1 == match.fixture:
            return True
    return False


def _format(match: Any) -> str:
    if match.overs is None:
        return "multi_day"
    if match.overs > 20:
        return "one_day"
    return "hundred" if match.balls_per_over == 5 else "t20"


def _game(match: Any) -> cricket.Game:
    turns = []
    ids: dict[str, str] = {}
    people = [f"{role}__person" for role in NAMES.values()]
    for innings in match.innings.order_by("number"):
        dismissals = defaultdict(list)
        for out in innings.dismissal_set.select_related("batter").order_by("id"):
            dismissals[out.delivery].append({"batter": out.batter.name, "kind": out.kind})
        balls = []
        for row in innings.delivery_set.order_by("number").values(
            "number", *FIGURES, *NAMES, *people
        ):
            names = {role: row[field] for field, role in NAMES.items()}
            ids |= {name: str(row[f"{role}__person"]) for role, name in names.items()}
            balls.append({**row, **names, "dismissals": dismissals[row["number"]]})
        side = "home" if innings.batting_id == match.home_id else "away"
        turns.append({**vars(innings), "side": side, "balls": balls})
    teams = {"home": match.home.name, "away": match.away.name}
    facts = {**vars(match), "teams": teams, "turns": turns, "player_ids": ids}
    return msgspec.convert(facts, cricket.Game)


def _add_outcomes(match: Any, game: cricket.Game) -> None:
    """A stage with no group or match number was taken for a play-off, and given none."""
    rates, result = cricket.rates(game), game.result
    for side in cricket.SIDES:
        ours, theirs = (rates.get(each, cricket.Rate(0, 0)) for each in (side, cricket.other(side)))
        level = "tied" if result.kind == "tie" else "no_result"
        match.outcome_set.create(
            team=getattr(match, side),
            group=match.stage[:200],
            stage_only=True,
            kind={None: level, side: "won"}.get(result.winner, "lost"),
            runs_for=ours.runs,
            overs_for=ours.balls / game.balls_per_over,
            runs_against=theirs.runs,
            overs_against=theirs.balls / game.balls_per_over,
        )


def revert(apps: Any, schema_editor: Any) -> None:
    outcomes = apps.get_model("archive", "Outcome").objects.using(schema_editor.connection.alias)
    outcomes.filter(stage_only=True).delete()
    outcomes.filter(kind="drawn").update(kind="no_result")


class Migration(migrations.Migration):
    dependencies = [("archive", "0002_formats_and_rulings")]
    operations = [migrations.RunPython(complete, revert)]
