from django.apps import AppConfig


class TeamsConfig(AppConfig):
    name = "matches.teams"

    def ready(self) -> None:
        from . import expiry  # noqa: F401 - for its receiver
