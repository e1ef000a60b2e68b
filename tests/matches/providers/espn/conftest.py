from datetime import date

import pytest

from tests.support.espn import StubLeague, summary


@pytest.fixture
def board(espn, stub):
    def board(*events, source="football/nfl", day=date(2031, 3, 8), **league):
        StubLeague(stub, source, events, by_day=False).league = league
        return espn.scoreboard(source, day)

    return board


@pytest.fixture
def listed(board):
    """Read one event from a scoreboard."""
    return lambda event, source="football/nfl": board(event, source=source).matches[0]


@pytest.fixture
def summarised(espn, stub):
    """Read one event from a summary that has these further parts."""

    def summarised(event, source, **parts):
        StubLeague(stub, source).summaries[event["id"]] = summary(event, **parts)
        return espn.summary(source, event["id"])

    return summarised
