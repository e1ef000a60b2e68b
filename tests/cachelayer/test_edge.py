"""The edge and the limit on blocking, around a small ASGI application."""

import asyncio
from types import SimpleNamespace

import httpx
import pytest

from cachelayer.asgi import BlockingLimit
from cachelayer.edge import Edge, Stamp, Vary, app, offer
from cachelayer.middleware import MAY_WAIT, WOULD_BLOCK
from tests.support.waiting import settle


async def respond(send, body, status=200, headers=()):
    await send({"type": "http.response.start", "status": status, "headers": list(headers)})
    await send({"type": "http.response.body", "body": body})


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://site")


class Site:
    """A page that shows the score, and what it was asked."""

    def __init__(self, score):
        self.score, self.renders, self.now = score, 0, 100.0
        self.status, self.headers, self.partial = 200, [], False
        self.edge = Edge(self.view, self.vary)

    def vary(self, path):
        return None if path == "/admin/" else Vary(frozenset({"tz"}), cookie="tz")

    def read(self):
        reading = self.score.at().read()
        return Stamp(reading.version, {"X-Data-Age": str(int(reading.age))}, self.partial)

    async def view(self, scope, receive, send):
        self.renders += 1
        await asyncio.sleep(0)
        offer(SimpleNamespace(META={"asgi.scope": scope}), self.read(), self.read)
        cookie = dict(scope["headers"]).get(b"cookie", b"")
        body = b"|".join([self.score().encode(), scope["query_string"], cookie])
        await respond(send, body, self.status, [(b"etag", b'"%x"' % hash(body)), *self.headers])

    def get(self, url="/", times=1, **headers):
        async def ask():
            async with client_of(self.edge) as client:
                named = {name.replace("_", "-"): value for name, value in headers.items()}
                asked = (client.get(url, headers=named) for _ in range(times))
                replies = await asyncio.gather(*asked)
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})
            return replies[-1]

        return asyncio.run(ask())


@pytest.fixture
def site(score, clock, monkeypatch):
    site = Site(score)
    monkeypatch.setattr(app, "monotonic", lambda: site.now)
    return site


def test_requests_for_one_url_share_one_render(site):
    site.get(times=20)
    reply = site.get(times=20)
    assert (site.renders, reply.text) == (1, "first||")
    assert reply.headers["Server-Timing"] == "score;desc=hit, edge;desc=hit"


def test_a_copy_in_use_starts_refreshes_and_is_replaced_behind_its_readers(site, upstream, clock):
    site.get()
    site.get()
    upstream.value = "second"
    upstream.hold()
    clock.advance(5)
    site.now += 1
    assert site.get().text == "first||"
    assert upstream.entered.wait(20)
    assert site.get().headers["Server-Timing"] == "score;desc=stale, edge;desc=hit"
    upstream.release.set()
    settle()
    site.now += 1
    assert [site.get().text, site.get().text, site.renders] == ["first||", "second||", 2]


def test_busy_copies_serve_for_a_while_longer_as_their_successors_render_two_at_a_time(
    site, score, upstream
):
    paths = ["/a", "/b", "/c"]
    for path in paths * 2:
        site.get(path)
    upstream.value = "second"
    score.refresh()

    async def scenario():
        finish, rendering = asyncio.Event(), []

        async def slow_view(scope, receive, send):
            rendering.append(scope["path"])
            await finish.wait()
            await site.view(scope, receive, send)

        site.edge.app = slow_view
        async with asyncio.timeout(20), client_of(site.edge) as client:
            site.now += 1
            for path in paths:
                await client.get(path)
            while len(rendering) < 2 or not site.edge._backlog.waiting:
                await asyncio.sleep(0)
            site.now += 5.9
            meanwhile = [(await client.get(path)).text for path in paths], len(rendering)
            site.now += 0.2
            too_late = asyncio.create_task(client.get("/a"))
            await asyncio.sleep(0)
            finish.set()
            return *meanwhile, (await too_late).text

    assert asyncio.run(scenario()) == (["first||"] * 3, 2, "second||")


def test_a_copy_that_has_been_idle_is_checked_before_it_serves(site, score, upstream):
    site.get()
    site.get()
    upstream.value = "second"
    score.refresh()
    site.now += 2
    assert site.get().text == "second||"


def test_a_copy_outlasts_an_outage_and_tells_its_age(site, upstream, clock):
    site.get()
    upstream.value = OSError("down")
    clock.advance(600)
    site.now += 600
    assert (site.get().headers["X-Data-Age"], site.renders) == ("600", 1)


def test_the_key_holds_what_the_reply_varies_on_and_nothing_else(site):
    assert site.get("/?utm=1&tz=UTC", cookie="session=me; tz=CET").text == "first|tz=UTC|tz=CET"
    site.get("/?tz=UTC&utm=2", cookie="tz=CET; session=you")
    assert site.renders == 1
    site.get("/?tz=UTC", cookie="tz=EET")
    site.get("/?tz=EST", cookie="tz=CET")
    site.get("/?tz=UTC", cookie="tz=CET", host="elsewhere")
    assert site.renders == 4


def test_it_compresses_and_answers_conditional_requests(site):
    plain, zipped = site.get(accept_encoding="identity"), site.get(accept_encoding="br, gzip")
    assert (plain.headers.get("Content-Encoding"), plain.text) == (None, "first||")
    assert (zipped.headers["Content-Encoding"], zipped.text) == ("gzip", "first||")
    for reply in (plain, zipped):
        assert site.get(if_none_match=reply.headers["ETag"]).status_code == 304
    assert site.get(if_none_match='"other"').status_code == 200


@pytest.mark.parametrize(
    ("codings", "zipped"),
    [
        ("GZip", True),
        ("br;q=1.0, gzip; q=0.001", True),
        ("*", True),
        ("gzip;q=0", False),
        ("gzip ; Q=0.000, *", False),
        ("br, *;q=0", False),
        ("gzip;q=much, not-gzip", False),
        ("", False),
    ],
)
def test_gzip_goes_only_to_those_who_accept_it_and_every_form_says_so(site, codings, zipped):
    site.headers = [(b"vary", b"Cookie")]
    reply = site.get(accept_encoding=codings)
    assert ("Content-Encoding" in reply.headers) == zipped
    unchanged = site.get(accept_encoding=codings, if_none_match="*")
    assert reply.headers["Vary"] == unchanged.headers["Vary"] == "Cookie, Accept-Encoding"


def test_a_picture_is_not_compressed_again(site):
    site.headers = [(b"content-type", b"image/png")]
    reply = site.get(accept_encoding="gzip")
    assert (reply.headers.get("Content-Encoding"), reply.text) == (None, "first||")


def test_an_error_is_never_called_unchanged(site):
    site.status = 404
    assert site.get(if_none_match="*").status_code == 404


@pytest.mark.parametrize(
    ("url", "status", "headers"),
    [("/", 503, []), ("/", 404, []), ("/", 200, [(b"set-cookie", b"a=1")]), ("/admin/", 200, [])],
)
def test_errors_cookies_and_the_admin_are_never_kept(site, url, status, headers):
    site.status, site.headers = status, headers
    replies = [site.get(url) for _ in range(3)]
    assert [reply.headers.get("Server-Timing") for reply in replies] == [None] * 3
    assert site.edge.copies.size == 0


def test_a_partial_page_is_kept_for_a_second_at_most(site):
    site.partial = True
    renders = []
    for seconds in (0, 0.5, 0.4, 0.1):
        site.now = round(site.now + seconds, 1)
        site.get()
        renders.append(site.renders)
    assert renders == [1, 1, 1, 2]


def test_the_store_is_bounded_in_bytes(site, settings):
    settings.CACHELAYER = {"EDGE_BYTES": 50_000}
    for zone in range(30):
        site.get(f"/?tz={zone}")
    assert 0 < site.edge.copies.size <= 50_000


def test_what_a_visitor_sent_counts_towards_the_bound(site):
    site.get()
    alone = site.edge.copies.size
    site.edge.copies.clear()
    site.get(host="h" * 20_000)
    assert site.edge.copies.size > alone + 20_000


class Cold:
    """Every path but /warm needs a load, which lasts until `loaded` is set."""

    def __init__(self):
        self.loaded, self.waiting, self.put_off = asyncio.Event(), 0, 0

    async def __call__(self, scope, receive, send):
        if scope["path"] != "/warm" and not scope[MAY_WAIT]:
            scope[WOULD_BLOCK] = True
            self.put_off += 1
            return await respond(send, b"", 503)
        if scope["path"] != "/warm":
            self.waiting += 1
            await self.loaded.wait()
        return await respond(send, b"page")


def crowd_on_cold_pages(deadline, until):
    async def scenario():
        cold = Cold()
        async with client_of(BlockingLimit(cold, turns=2, deadline=deadline)) as client:
            crowd = [asyncio.create_task(client.get(f"/{n}")) for n in range(10)]
            async with asyncio.timeout(20):
                while cold.put_off < until or cold.waiting < 2:
                    await asyncio.sleep(0)
            warm, waiting = await client.get("/warm"), cold.waiting
            cold.loaded.set()
            return warm.text, waiting, sorted(r.status_code for r in await asyncio.gather(*crowd))

    return asyncio.run(scenario())


def test_cold_requests_wait_their_turn_without_an_error_while_warm_ones_pass():
    assert crowd_on_cold_pages(deadline=20, until=10) == ("page", 2, [200] * 10)


def test_a_request_that_gets_no_turn_is_refused_at_the_deadline():
    assert crowd_on_cold_pages(deadline=0.01, until=18) == ("page", 2, [200] * 2 + [503] * 8)
