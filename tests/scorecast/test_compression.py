import gzip
import random

import pytest
from django.http import HttpResponse

from scorecast.compression import QuickGZipMiddleware

PAGE = b"<li>Herons 1-0 Voles</li>" * 100
NOISE = random.Random(1).randbytes(1000)


@pytest.fixture
def get(rf):
    def get(body=PAGE, audience="public", accepted="gzip", **headers):
        headers |= {"Cache-Control": f"{audience}, max-age=1", "ETag": '"a"'}
        middleware = QuickGZipMiddleware(lambda request: HttpResponse(body, headers=headers))
        return middleware(rf.get("/", headers={"Accept-Encoding": accepted}))

    return get


@pytest.mark.parametrize(("audience", "padded"), [("public", False), ("private", True)])
def test_only_a_reply_that_may_hold_a_secret_varies_in_length(get, audience, padded):
    replies = [get(audience=audience) for _ in range(20)]
    assert (len({len(reply.content) for reply in replies}) > 1) == padded
    for reply in replies:
        assert gzip.decompress(reply.content) == PAGE
        assert (reply["Content-Encoding"], reply["ETag"]) == ("gzip", 'W/"a"')
        assert int(reply["Content-Length"]) == len(reply.content)


@pytest.mark.parametrize(("body", "accepted"), [(PAGE, "gzip;q=0"), (PAGE, "é"), (NOISE, "gzip")])
def test_a_reply_stays_plain_if_gzip_is_unwanted_or_no_smaller(get, body, accepted):
    reply = get(body, accepted=accepted)
    assert (reply.content, reply.get("Content-Encoding"), reply["ETag"]) == (body, None, '"a"')
    assert reply["Vary"] == "Accept-Encoding"


def test_a_reply_is_not_encoded_twice(get):
    reply = get(**{"Content-Encoding": "br"})
    assert (reply.content, reply["Content-Encoding"]) == (PAGE, "br")
