import pytest

from matches.providers import get_provider
from tests.support.football_data import KEY
from tests.support.stub import Stub


@pytest.fixture
def stub(settings):
    """A stub that stands in for both HTTP providers."""
    with Stub() as stub:
        settings.PROVIDER_OPTIONS = settings.PROVIDER_OPTIONS | {
            "espn": {"URL": stub.url},
            "football-data": {"URL": stub.url, "KEY": KEY},
        }
        yield stub


@pytest.fixture
def espn(stub):
    return get_provider("espn")


@pytest.fixture
def football_data(stub):
    return get_provider("football-data")
