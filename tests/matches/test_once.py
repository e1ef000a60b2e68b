"""A change renders and decodes only what it has changed."""

from matches import fragments
from matches.fragments.loaders import board
from matches.models import League
from tests.support.espn import event


def rendered(response):
    return [template.name.removeprefix("matches/") for template in response.templates]


def test_a_match_renders_its_details_again_only_when_they_or_its_status_change(nfl, client):
    def after(game):
        nfl.events = [game]
        fragments.refresh_match(League.objects.get(), "401")
        return client.get("/nfl/matches/401/")

    assert "Not started yet" in after(event(status="scheduled")).text
    assert "Not started yet" not in after(event(detail="8:10 - 2nd")).text
    page = after(event(detail="8:05 - 2nd"))
    assert "8:05 - 2nd" in page.text
    assert not {"match/details.html", "match/squads.html"} & set(rendered(page))
    assert "match/details.html" in rendered(after(event(home=7)))


def test_zones_whose_clocks_agree_share_their_cards_but_not_their_picker(nfl, client):
    nfl.events = [event("4011", "scheduled")]
    pages = [client.get(f"/nfl/?tz=America/{city}") for city in ("New_York", "Toronto", "Denver")]
    assert [rendered(page).count("parts/card.html") for page in pages] == [1, 0, 1]
    assert '<option value="America/Toronto" selected>' in pages[1].text


def test_a_card_that_gives_no_time_is_rendered_once_for_every_zone(nfl, client):
    nfl.events = [event("4012")]
    pages = [client.get(f"/?tz={zone}") for zone in ("America/Denver", "UTC", "Europe/Oslo")]
    assert [rendered(page).count("parts/card.html") for page in pages] == [1, 0, 0]
    assert all("card-nfl-4012" in page.text for page in pages)


def test_readers_share_one_decoded_scoreboard(nfl):
    nfl.events = [event()]
    league = League.objects.get()
    assert board(league.feed, league.backend.today()) is board(league.feed, league.backend.today())
