import pytest


@pytest.fixture
def walk(visitor):
    """Follow `next` from an address to the end, and return each page's plays."""

    def walk(address):
        pages = []
        while address:
            reply = visitor.get(address)
            assert reply.status_code == 200, (address, reply.content)
            pages.append(reply.json()["plays"])
            address = reply.json()["next"]
        return pages

    return walk
