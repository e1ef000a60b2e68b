"""What finished matches add to tables, copied from their logs so that SQL can add it up."""

from django.db import models

from matches.scoring.names import LONGEST

from .fixture import Fixture


class Share(models.Model):
    """It names a side and not a team, so it stays right if a fixture's teams are corrected."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="%(class)ss")
    side = models.CharField(max_length=4)

    class Meta:
        abstract = True
        default_permissions = ()


class Outcome(Share):
    """The fields of `rules.Outcome`."""

    kind = models.CharField(max_length=10)
    how = models.CharField(max_length=10)
    scored = models.PositiveIntegerField()
    conceded = models.PositiveIntegerField()
    runs_for = models.PositiveIntegerField()
    overs_for = models.FloatField()
    runs_against = models.PositiveIntegerField()
    overs_against = models.FloatField()

    def __str__(self) -> str:
        return f"{self.side} {self.kind}"


class Credit(Share):
    """A player's goals, points, runs or wickets in one match."""

    player = models.CharField(max_length=LONGEST)
    person = models.CharField(max_length=32)  # the same for every spelling of the name
    title = models.CharField(max_length=20)
    amount = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.player}: {self.amount}"
