from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("archive", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="format",
            field=models.CharField(
                choices=[
                    ("multi_day", "Multi-day"),
                    ("one_day", "One-day"),
                    ("t20", "T20"),
                    ("hundred", "100-ball"),
                ],
                default="t20",
                max_length=9,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="player_ids",
            field=models.JSONField(default=dict, help_text="By name."),
        ),
        migrations.AddField(
            model_name="match",
            name="scheduled_days",
            field=models.PositiveSmallIntegerField(help_text="If known.", null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="void",
            field=models.BooleanField(
                default=False, help_text="The operator says that it does not count."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="washout",
            field=models.BooleanField(
                default=False, help_text="The operator added it, with no file."
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="women",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="outcome",
            name="stage_only",
            field=models.BooleanField(
                default=False, help_text="The file names a stage, but no group or match number."
            ),
        ),
        migrations.AlterField(
            model_name="outcome",
            name="kind",
            field=models.CharField(
                choices=[
                    ("won", "Won"),
                    ("lost", "Lost"),
                    ("tied", "Tied"),
                    ("drawn", "Drawn"),
                    ("no_result", "No Result"),
                ],
                max_length=9,
            ),
        ),
    ]
