"""Search, which reads only what is cached."""

import pytest

from matches.search.matching import closeness
from tests.support.espn import HOME, event, named


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("atletico", "Atlético Madrid"),
        ("ATLÉT", "Atletico Madrid"),
        ("man utd", "Man Utd"),
        ("man uni", "Manchester United"),
        ("united man", "Manchester United"),
        ("bodo glimt", "Bodø/Glimt"),
        ("besiktas", "Beşiktaş"),
        ("kasimpasa", "Kas\u0131mpaşa"),
        ("istanbul", "İstanbul Başakşehir"),
        ("st louis", "St. Louis Blues"),
        ("nottm", "Nott'm Forest"),
        ("gladbach", "Borussia Mönchengladbach"),
        ("зен", "Зенит"),
    ],
)
def test_case_accents_and_punctuation_do_not_matter(typed, name):
    assert closeness(typed, [name])
    assert not closeness(typed, ["Harbour Herons"])


@pytest.fixture
def found(visitor):
    def found(query):
        results = visitor.get("/api/v1/search/", q=query).json()["results"]
        return [(each["kind"], each["name"], each["url"]) for each in results]

    return found


def test_search_finds_what_has_been_seen_and_calls_no_provider(
    nfl, visitor, provider, clock, found
):
    assert (found("nf"), found("herons")) == ([("league", "NFL", "/nfl/")], [])
    assert provider.calls == []
    nfl.events = [event()]
    entries = [{"team": {"id": "3", "displayName": "Herón Bay"}, "stats": named(wins=1)}]
    nfl.standings["children"] = [{"name": "Coast", "standings": {"entries": entries}}]
    visitor.home()
    calls = len(provider.calls)
    clock.advance(2 * 3600)  # everything is stale, and search must not have it refreshed
    assert found("heron") == [
        ("team", "Harbour Herons", "/nfl/teams/1/"),
        ("team", "Herón Bay", "/nfl/teams/3/"),
    ]
    assert 'href="/nfl/teams/2/"' in visitor.get("/search/", q="VAL").text
    assert len(provider.calls) == calls


def test_odd_queries(nfl, visitor, found):
    nfl.events = [event(home={"team": HOME | {"displayName": "<i>Herons"}})]
    visitor.home()
    assert found("") == found(" .* ") == found("\0") == []
    page = visitor.get("/search/", q='<i>"her').text
    assert "&lt;i&gt;Herons" in page
    assert "<i>" not in page
    refused = visitor.get("/api/v1/search/", q="x" * 101)
    assert (refused.status_code, refused.json()["parameter"]) == (400, "q")


def test_a_league_called_search_keeps_its_addresses(add_league, visitor):
    add_league("search", "football/nfl", [event()])
    assert "card-search-401" in visitor.get("/search/").text
    assert visitor.get("/search/matches/401/").status_code == 200
    assert 'class="hit" href="/search/teams/1/"' in visitor.get("/search/", q="herons").text
