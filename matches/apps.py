from django.apps import AppConfig

from cachelayer import metrics


class MatchesConfig(AppConfig):
    name = "matches"
    verbose_name = "Scores"

    def ready(self) -> None:
        from .monitoring import connections, processes  # noqa: F401 - for their receivers

        metrics.gauge(connections.measure)
