import pytest

from matches.listings import scores
from matches.models import League
from tests.support.espn import StubLeague
from tests.support.site import SUNDAY, Visitor
from tests.support.stub import Stub


@pytest.fixture
def provider(settings, db, redis, clock, monkeypatch):
    """ESPN on loopback, on a Sunday afternoon."""
    # Or a busy machine would read fewer scoreboards.
    monkeypatch.setattr(scores, "STRIP_DEADLINE", 600)
    clock.move_to(SUNDAY)
    with Stub() as stub:
        settings.PROVIDER_OPTIONS = settings.PROVIDER_OPTIONS | {"espn": {"URL": stub.url}}
        yield stub


@pytest.fixture
def add_league(provider):
    def add(slug, source, events=(), **options):
        League.objects.create(slug=slug, name=slug.upper(), provider="espn", source=source)
        return StubLeague(provider, source, events, **options)

    return add


@pytest.fixture
def nfl(add_league):
    return add_league("nfl", "football/nfl")


@pytest.fixture
def visitor(client, clock):
    return Visitor(client, clock)
