"""How the site presents itself."""

from django.db import models


class Site(models.Model):
    """At most one row. The logo is in the database so that every web node has it."""

    name = models.CharField(max_length=60, default="Scorecast")
    logo = models.BinaryField(blank=True, default=b"")
    logo_type = models.CharField(max_length=20, blank=True, editable=False)
    logo_version = models.CharField(max_length=16, blank=True, editable=False)

    class Meta:
        verbose_name = verbose_name_plural = "site name and logo"

    def __str__(self) -> str:
        return self.name
