"""A provider for the drills that need a reply to come late, where the usual one would give up."""

from matches.providers.espn import Espn


class PatientEspn(Espn):
    deadline = 300.0
