"""The team that a row's side stands for."""

from django.db.models import Case, F, When

TEAM = Case(When(side="home", then=F("fixture__home_id")), default=F("fixture__away_id"))
