from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0003_default_zones")]

    operations = [
        migrations.AlterModelOptions(
            name="cache",
            options={
                "default_permissions": (),
                "managed": False,
                "permissions": [
                    ("view_dashboard", "Can see the dashboard and look up matches"),
                    ("refresh_match", "Can refresh or purge a match"),
                    ("reset_breaker", "Can reset breakers"),
                    ("test_connection", "Can test a league's connection"),
                    ("view_metrics", "Can read /metrics"),
                    ("refresh_home", "Can rebuild a home through the API"),
                ],
            },
        ),
        migrations.AddField(
            model_name="league",
            name="launched",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
