import django.core.validators
import django.db.models.deletion
from django.db import migrations, models

import matches.models.league


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="League",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "slug",
                    models.CharField(
                        help_text="Its address: /slug/.",
                        max_length=40,
                        unique=True,
                        validators=[
                            django.core.validators.RegexValidator(
                                "\\A[a-z0-9]+(?:-[a-z0-9]+)*\\Z",
                                "Use lower-case letters, digits and single hyphens.",
                            ),
                            matches.models.league.validate_not_a_route,
                        ],
                    ),
                ),
                ("name", models.CharField(max_length=80)),
                (
                    "provider",
                    models.CharField(choices=matches.models.league.provider_choices, max_length=40),
                ),
                (
                    "source",
                    models.CharField(
                        help_text="The provider's id for it, such as football/nfl or PL.",
                        max_length=80,
                    ),
                ),
                ("enabled", models.BooleanField(default=True)),
                (
                    "position",
                    models.PositiveSmallIntegerField(default=0, help_text="Lower comes first."),
                ),
            ],
            options={
                "ordering": ("position", "pk"),
            },
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(default="Scorecast", max_length=60)),
                ("logo", models.BinaryField(blank=True, default=b"")),
                ("logo_type", models.CharField(blank=True, editable=False, max_length=20)),
                ("logo_version", models.CharField(blank=True, editable=False, max_length=16)),
            ],
            options={
                "verbose_name": "site name and logo",
                "verbose_name_plural": "site name and logo",
            },
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "match_id",
                    models.CharField(
                        blank=True,
                        help_text="Leave empty for the whole league.",
                        max_length=40,
                        verbose_name="match id",
                    ),
                ),
                ("text", models.CharField(max_length=300)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notices",
                        to="matches.league",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
            },
        ),
    ]
