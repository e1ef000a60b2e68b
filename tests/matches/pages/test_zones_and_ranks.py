from matches.data import Standing, Zone
from matches.templatetags.table_zones import zone_marks
from tests.matches.test_pages import words
from tests.support.espn import HOME, event, named


def test_a_table_names_its_zones_in_the_row_and_in_a_legend(nfl, client):
    notes = [{"description": "Cup <b>"}, None, {"description": "Relegation"}]
    rows = [{"team": HOME, "note": note, "stats": named(wins=1)} for note in notes]
    nfl.standings = {"standings": {"entries": rows}}
    page = client.get("/nfl/").text
    assert page.count("Cup &lt;b&gt;") == page.count("Relegation") == 2
    assert page.count("<tr data-zone-mark") == 2


def test_zones_are_marked_from_the_outside_in():
    top, second = Zone(name="Title"), Zone(name="Cup")
    play_off, drop = Zone(name="Play-off", down=True), Zone(name="Drop", down=True)
    places = {2: second, 1: top, 5: drop, 4: play_off, 3: None}
    rows = [Standing(rank=rank, team="", cells=(), zone=zone) for rank, zone in places.items()]
    marks = [(top, "up1"), (second, "up2"), (play_off, "down2"), (drop, "down1")]
    assert list(zone_marks(rows).items()) == marks


def test_a_ranked_team_shows_its_rank(nfl, client):
    nfl.events = [event("401", home={"curatedRank": {"current": 7}})]
    assert words(client.get("/nfl/")).count("Ranked 7") == 1
    assert words(client.get("/nfl/matches/401/")).count("Ranked 7") == 1
