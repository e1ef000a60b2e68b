"""A visitor who reads the site through Django's test client, and lets each refresh finish."""

from datetime import UTC, datetime

from .waiting import settle

SUNDAY = datetime(2025, 12, 7, 19, tzinfo=UTC)


def timing(response):
    return dict(part.split(";desc=") for part in response["Server-Timing"].split(", "))


class Visitor:
    def __init__(self, client, clock):
        self.client, self.clock = client, clock

    def get(self, path, **query):
        response = self.client.get(path, query)
        settle()
        return response

    def match(self, match_id="401", part="", league="nfl"):
        return self.get(f"/api/v1/leagues/{league}/matches/{match_id}/{part and part + '/'}")

    def home(self, league="nfl", **query):
        return self.get(f"/api/v1/leagues/{league}/home/", **query)

    def listed(self, **query):
        return [match["id"] for match in self.home(**query).json()["matches"]]

    def score_after(self, seconds, match_id="401", league="nfl"):
        """Let time pass, cause the refresh that is due, and read what it brought."""
        self.clock.advance(seconds)
        self.match(match_id, league=league)
        volatile = self.match(match_id, league=league).json()["volatile"]
        return volatile["status"], volatile["home"]["score"], volatile["away"]["score"]

    def watch(self, match_ids, seconds, step=5, league="nfl"):
        for _ in range(0, seconds, step):
            self.clock.advance(step)
            for match_id in match_ids:
                self.match(match_id, league=league)
