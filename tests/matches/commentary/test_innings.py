"""Cricket's balls, which ESPN sends in pages of its own."""

from itertools import chain
from math import ceil

import pytest

from tests.support.espn import cricket_event, innings_line
from tests.support.stub import NOT_FOUND, status

PLAYS = "/api/v1/leagues/ipl/matches/501/plays/"
ROUTE = "/apis/site/v2/sports/cricket/0/playbyplay"


def ball(innings, n):
    over, place = divmod(n - 1, 6)
    return {
        "sequence": innings * 1000 + n,
        "period": innings,
        "shortText": f"Reed to Vole, {'no run' if n % 40 else 'FOUR'}",
        "text": "driven &amp; <b>missed</b>",
        "over": {"actual": f"{over}.{place + 1}", "number": over + 1, "complete": place == 5},
    }


class Commentator:
    def __init__(self, league, stub):
        self.league, self.stub = league, stub
        stub.routes[ROUTE] = self._page

    def bowl(self, *counts):
        """Say how many balls each innings has had."""
        self.balls = {i: [ball(i, n + 1) for n in range(c)] for i, c in enumerate(counts, 1)}
        latest = {str(one["sequence"]): one for one in [*chain(*self.balls.values())][-18:]}
        sides = zip(("home", "away"), counts, strict=False)
        innings = [innings_line(side, count, 0, 1) for side, count in sides]
        self.league.events = [cricket_event(innings=innings, commentaries=latest)]

    @property
    def fetched(self):
        calls = [call.query for call in self.stub.calls if call.path == ROUTE]
        return [f"{query['period']}.{query['page']}" for query in calls]

    def _page(self, call):
        balls, page = self.balls[int(call.query["period"])], int(call.query["page"])
        shape = {"pageIndex": page, "pageSize": 25, "pageCount": ceil(len(balls) / 25)}
        return {"commentary": shape | {"items": balls[25 * (page - 1) : 25 * page]}}


@pytest.fixture
def ipl(add_league, provider):
    return Commentator(add_league("ipl", "cricket/8048"), provider)


def ids(*pages):
    return [int(play["id"]) for page in pages for play in page]


def countdown(innings, count):
    return list(range(innings * 1000 + count, innings * 1000, -1))


@pytest.mark.parametrize("counts", [(3,), (25,), (124, 0), (100, 2), (124, 53)])
def test_every_ball_is_told_once_and_every_page_fetched_once(ipl, walk, counts):
    ipl.bowl(*counts)
    expected = [
        n for innings in range(len(counts), 0, -1) for n in countdown(innings, counts[innings - 1])
    ]
    assert ids(*walk(PLAYS)) == expected
    assert ids(*walk(f"{PLAYS}?key=1")) == [n for n in expected if n % 1000 % 40 == 0]
    assert len(ipl.fetched) == len(set(ipl.fetched))


def test_a_ball_has_its_innings_its_words_and_its_overs_recap(ipl, visitor):
    ipl.bowl(30)
    *_, sixth = (one for one in visitor.get(PLAYS).json()["plays"] if "recap" in one)
    assert (sixth["clock"], sixth["detail"], sixth["side"]) == ("0.6", "Driven & missed", "home")
    assert (sixth["period"], sixth["recap"]["title"]) == ("Harbour Herons innings", "End of over 1")


def test_pages_are_fetched_only_while_someone_reads_them(ipl, visitor):
    ipl.bowl(60)
    visitor.get("/ipl/matches/501/")
    visitor.watch(["501"], 120, league="ipl")
    assert ipl.fetched == []
    visitor.get(PLAYS)
    visitor.watch(["501"], 120, league="ipl")
    assert ipl.fetched == ["1.1", "1.3", "1.2"]


def test_a_new_ball_shows_with_the_score_and_costs_no_page(ipl, visitor, clock):
    ipl.bowl(48)
    visitor.get(PLAYS)
    ipl.bowl(52)
    visitor.score_after(6, "501", "ipl")
    assert ids(visitor.get(PLAYS).json()["plays"]) == countdown(1, 52)[:27]
    assert ipl.fetched == ["1.1", "1.2"]


def test_a_full_page_is_never_fetched_again(ipl, visitor, clock, walk):
    for count in (50, 55, 130):
        ipl.bowl(count)
        visitor.score_after(3600, "501", "ipl")
        assert ids(*walk(PLAYS)) == countdown(1, count)
    assert [ipl.fetched.count(f"1.{page}") for page in (1, 2, 4, 5)] == [1, 1, 1, 1]


@pytest.mark.parametrize("cursor", ["3", "1.4", "1.999", "1.0", "0", "1.1.1", "1001"])
def test_an_unknown_page_is_not_found_without_a_call(ipl, visitor, cursor):
    ipl.bowl(60, 30)
    visitor.get(PLAYS, page="1")
    before = ipl.fetched
    assert visitor.get(PLAYS, page=cursor).status_code == 404
    assert ipl.fetched == before


def test_the_summarys_balls_stand_in_while_the_pages_fail(ipl, visitor, provider):
    ipl.bowl(60)
    provider.routes[ROUTE] = status(500)
    reply = visitor.get(PLAYS)
    assert ids(reply.json()["plays"]) == countdown(1, 60)[:18]
    assert reply["Cache-Control"] == "public, max-age=1"
    assert visitor.get(reply.json()["next"]).status_code == 503


def test_a_match_that_has_no_pages_has_no_older_balls(ipl, provider, walk):
    ipl.bowl(60)
    provider.routes[ROUTE] = lambda call: NOT_FOUND
    assert ids(*walk(PLAYS)) == countdown(1, 60)[:18]


def test_a_page_past_the_last_is_empty_whatever_comes_in_its_place(ipl, provider, walk):
    ipl.bowl(25)
    page = {"pageSize": 25, "pageCount": 1, "items": ipl.balls[1]}
    provider.routes[ROUTE] = lambda call: {"commentary": page | {"pageIndex": call.query["page"]}}
    assert ids(*walk(PLAYS)) == countdown(1, 25)
    assert ipl.fetched == ["1.1", "1.2"]
