import pytest
from django.core.management import call_command

from matches.archive import cricsheet, writing
from matches.providers import get_provider

from .samples import write


@pytest.fixture
def archive(db):
    return get_provider("archive")


@pytest.fixture
def store(db, tmp_path):
    """Put documents straight into the tables, as matches 1, 2 and so on of `cup`."""

    def store(*documents, source="cup"):
        for number, document in enumerate(documents, 1):
            path = write(tmp_path / f"{number}.json", document)
            writing.save(source, path.name, cricsheet.parse(path.read_bytes()))

    return store


@pytest.fixture
def run(db, redis, capsys, monkeypatch):
    """Run a command, and return what it printed. The test database is migrated already."""
    monkeypatch.setattr(
        "django.core.management.commands.migrate.Command.execute", lambda *args, **options: None
    )

    def run(*arguments):
        call_command(*arguments)
        return capsys.readouterr()

    return run


@pytest.fixture
def run_import(run):
    return lambda *paths, slug="cup": run("import_cricsheet", slug, *paths)
