from tests.matches.providers.conftest import stub  # noqa: F401
