import gzip
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import pytest
from django.utils.http import http_date

from cachelayer import Failure, NotFound, Outage
from matches.providers import http
from tests.support.stub import Reply, Stub, delay, drip, half_json, html, reset, status

GZIPPED = {"Content-Encoding": "gzip"}


@pytest.fixture
def fetch(espn, stub):
    stub.routes["/scores"] = {"home": 1, "note": "for our eyes only"}
    return lambda **params: http.get(espn, "https://vendor.invalid/scores", params).json()


def failure_of(fetch):
    with pytest.raises(Failure) as caught:
        fetch()
    return caught.value


def test_the_operators_url_replaces_scheme_and_host(fetch, stub):
    assert fetch(event="1&x=2")["home"].count == 1
    assert [(call.path, call.query) for call in stub.calls] == [("/scores", {"event": "1&x=2"})]


def test_the_user_agent_is_the_librarys_own(fetch, stub):
    fetch()
    assert stub.calls[0].headers["user-agent"] == f"python-httpx/{httpx.__version__}"


def test_a_gzipped_reply_is_inflated(fetch, stub):
    stub.routes["/scores"] = Reply(gzip.compress(b'{"home": 2}'), headers=GZIPPED)
    assert fetch()["home"].count == 2


def test_calls_from_several_threads_overlap(fetch, stub):
    together = Barrier(4, timeout=10)
    stub.routes["/scores"] = lambda call: {"place": together.wait()}
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: fetch()["place"].count, range(4))) == {0, 1, 2, 3}


@pytest.mark.parametrize("fault", [delay(8), drip(0.02)], ids=["slow", "dripping"])
def test_one_deadline_covers_the_whole_call(fetch, stub, espn, monkeypatch, fault):
    monkeypatch.setattr(espn, "deadline", 0.2)
    stub.fault = fault
    with pytest.raises(Outage, match=r"timed out after 0\.2 s"):
        fetch()


@pytest.mark.parametrize(
    ("fault", "kind", "cause"),
    [
        (reset(), Outage, "connection"),
        (status(500), Outage, "500 Internal Server Error"),
        (html(503), Outage, "503"),
        (html(403), Outage, "403 Forbidden"),
        (status(429), Failure, "429 Too Many Requests"),
        (status(400), Failure, "400"),
        (html(404), Failure, "404"),
        (html(200), Failure, "JSON"),
        (half_json(), Failure, "JSON"),
    ],
)
def test_a_fault_is_named_without_quoting_the_reply(fetch, stub, fault, kind, cause):
    stub.fault = fault
    error = failure_of(fetch)
    assert type(error) is kind
    assert cause in str(error)
    assert "our eyes" not in str(error)
    assert "went wrong" not in str(error)
    stub.fault = None
    assert fetch()["home"].count == 1


@pytest.mark.parametrize(
    "reply",
    [
        Reply(b""),
        Reply([1, 2]),
        Reply('{"a": 1}'.encode("utf-16")),
        Reply(b'{"a":' * 100_000),
        Reply(b"not gzip", headers=GZIPPED),
        Reply({"message": "no route"}, status=404),
    ],
    ids=["empty", "a list", "not UTF-8", "nested too deep", "false gzip", "a gateway's 404"],
)
def test_the_wrong_content_is_a_failure(fetch, stub, reply):
    stub.routes["/scores"] = reply
    assert type(failure_of(fetch)) is Failure


@pytest.mark.parametrize("body", [{"code": 404}, {"message": "Gone", "errorCode": 404}])
def test_only_the_apis_own_404_is_not_found(fetch, stub, body):
    stub.routes["/scores"] = Reply(body, status=404)
    with pytest.raises(NotFound):
        fetch()


def test_a_redirect_is_not_followed(fetch, stub):
    with Stub() as elsewhere:
        stub.fault = status(302, {"Location": f"{elsewhere.url}/scores"})
        assert "302" in str(failure_of(fetch))
        assert elsewhere.calls == []


@pytest.mark.parametrize(
    ("header", "seconds"), [("17", 17), ("-5", 0), ("999999", 3600), ("soon", None)]
)
def test_retry_after_is_passed_on(fetch, stub, header, seconds):
    stub.fault = status(429, {"Retry-After": header})
    assert failure_of(fetch).retry_after == seconds


def test_retry_after_may_be_a_date(fetch, stub, clock):
    stub.fault = status(503, {"Retry-After": http_date(time.time() + 90)})
    assert failure_of(fetch).retry_after == 90


def test_a_reply_that_declares_over_20_mb_is_refused_unread(fetch, stub):
    stub.routes["/scores"] = Reply(b"{}", headers={"Content-Length": 20_000_001})
    assert "more than 20 MB" in str(failure_of(fetch))


def test_a_reply_of_undeclared_length_is_cut_off_at_20_mb(fetch, stub):
    stub.routes["/scores"] = Reply(b" " * 20_000_001, headers={"Content-Length": None})
    assert "more than 20 MB" in str(failure_of(fetch))


def test_a_reply_is_never_inflated_past_20_mb(fetch, stub):
    stub.routes["/scores"] = Reply(gzip.compress(bytes(100_000_000), 1), headers=GZIPPED)
    tracemalloc.start()
    try:
        assert "more than 20 MB" in str(failure_of(fetch))
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("item", [b"[]", b"{}", b'"ab"', b"[[[[[[[[0]]]]]]]]"])
def test_a_reply_of_millions_of_tiny_values_is_refused_undecoded(fetch, stub, item):
    items = (item + b",") * (19_000_000 // (len(item) + 1))
    stub.routes["/scores"] = Reply(b'{"events": [%s0]}' % items)
    assert "too many values" in str(failure_of(fetch))
