"""The recorded releases, and how to put one's database in place of the test database."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/database.sql"))


def restore(release):
    dump = (release / "database.sql").read_text(encoding="utf-8")
    with connection.constraint_checks_disabled(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(connection.SchemaEditorClass.sql_delete_table % {"table": table})
        if connection.vendor == "sqlite":
            cursor.executescript(dump)
            return
    with closing(sqlite3.connect(":memory:")) as recorded:
        recorded.executescript(dump)
        _copy(recorded)


def _copy(recorded):
    """Another database cannot run SQLite's dump, so build the release's tables and fill them."""
    applied = recorded.execute("SELECT app, name FROM django_migrations ORDER BY id")
    state = MigrationExecutor(connection).migrate([*dict(applied.fetchall()).items()])
    tables = state.apps.get_models(include_auto_created=True)
    tables = [model for model in tables if model._meta.managed]
    with transaction.atomic(), connection.constraint_checks_disabled():
        for model in tables:
            _fill(model, recorded)
    connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), tables))


def _fill(model, recorded):
    table, fields = model._meta.db_table, model._meta.concrete_fields
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    rows = [
        [_convert(field, value) for field, value in zip(fields, row, strict=True)]
        for row in recorded.execute(f"SELECT {columns} FROM {table}")
    ]
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {table}")
        places = ", ".join(["%s"] * len(fields))
        cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({places})", rows)


def _convert(field, value):
    return bool(value) if isinstance(field, models.BooleanField) else value


def every_row():
    """Map each table and primary key to that row's columns, with no model in between."""
    rows = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            key = connection.introspection.get_primary_key_column(cursor, table)
            cursor.execute(f"SELECT * FROM {table}")
            columns = [column[0] for column in cursor.description]
            for values in cursor.fetchall():
                row = dict(zip(columns, values, strict=True))
                rows[table, row[key]] = row
    return rows


def schema(release):
    return json.loads((release / "schema.json").read_bytes())
