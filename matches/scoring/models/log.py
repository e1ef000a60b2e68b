"""A match's log, which is the truth about it, and the links that may add to it."""

import hashlib
import secrets
from typing import Any

from django.db import models
from django.utils import timezone

from .fixture import Fixture


class Link(models.Model):
    """The right to score one match. Only its token's hash is kept."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="links")
    digest = models.CharField(max_length=64, unique=True, editable=False)
    label = models.CharField("given to", max_length=60, blank=True)
    created = models.DateTimeField(default=timezone.now, editable=False)
    revoked = models.BooleanField(default=False)

    class Meta:
        verbose_name = "scorer's link"
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.label or f"Link {self.pk}"

    @classmethod
    def issue(cls, fixture: Fixture, label: str = "") -> str:
        token = secrets.token_urlsafe(24)
        cls.objects.create(fixture=fixture, digest=cls.hashed(token), label=label)
        return token

    @staticmethod
    def hashed(token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()


class Action(models.Model):
    """Only ever added. An undo or a correction is one more."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="actions")
    sequence = models.PositiveIntegerField()
    client_id = models.CharField(max_length=40)
    kind = models.CharField(max_length=20)
    payload = models.JSONField()
    at = models.DateTimeField()  # when it was tapped, which may be long before it arrived
    link = models.ForeignKey(Link, models.RESTRICT, null=True, related_name="actions")

    class Meta:
        ordering = ("sequence",)
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["fixture", "sequence"], name="one_action_a_sequence"),
            models.UniqueConstraint(fields=["fixture", "client_id"], name="one_action_a_tap"),
        ]

    def __str__(self) -> str:
        return f"{self.sequence}. {self.kind}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        kwargs["force_insert"] = True
        super().save(*args, **kwargs)
