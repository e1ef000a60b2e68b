"""Who may do what in the admin."""

from django.db import models


class Cache(models.Model):
    """Has no table. Django's permissions need a model to belong to."""

    class Meta:
        managed = False
        default_permissions = ()
        permissions = [
            ("view_dashboard", "Can see the dashboard and look up matches"),
            ("refresh_match", "Can refresh or purge a match"),
            ("reset_breaker", "Can reset breakers"),
            ("test_connection", "Can test a league's connection"),
            ("view_metrics", "Can read /metrics"),
            ("refresh_home", "Can rebuild a home through the API"),
        ]

    def __str__(self) -> str:
        return "cache"


class LoginAttempt(models.Model):
    """A recent login that has not succeeded. Kept here so that throttling outlasts Redis."""

    account = models.CharField(max_length=64)  # a digest: passwords get typed as usernames
    network = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.network} at {self.at}"
