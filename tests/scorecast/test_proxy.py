"""The site behind deploy/nginx.conf, told nothing but its https address. One node is dead."""

import html
import json

import httpx
import pytest
from websockets.sync.client import connect

from matches.admin.login import PER_ACCOUNT
from tests.support.nginx import Nginx
from tests.support.processes import find_program, free_port
from tests.support.stack import Stack

pytestmark = pytest.mark.skipif(
    not (find_program("nginx") and find_program("openssl")), reason="./run install nginx openssl"
)
PASSWORD = "leg before wicket"


@pytest.fixture(scope="module")
def proxy():
    proxy = Nginx()
    with Stack({"SCORECAST_SITE_URL": proxy.url}) as node, proxy.serving(free_port(), node.port):
        node.create_admin("admin", PASSWORD)
        proxy.node = node
        yield proxy


def visitor(proxy, address="127.0.0.2"):
    transport = httpx.HTTPTransport(verify=proxy.tls, local_address=address)
    return httpx.Client(base_url=proxy.url, transport=transport, timeout=30)


def log_in(client, password):
    client.get("/admin/login/")
    form = {
        "username": "admin",
        "password": password,
        "next": "/admin/",
        "csrfmiddlewaretoken": client.cookies["csrftoken"],
    }
    return client.post("/admin/login/", data=form, headers={"Origin": str(client.base_url)})


def test_an_admin_logs_in_and_gets_secure_cookies(proxy):
    with visitor(proxy) as client:
        assert log_in(client, PASSWORD).headers["Location"] == "/admin/"
        assert client.get("/admin/").status_code == 200
        assert {cookie.name for cookie in client.cookies.jar if cookie.secure} >= {
            "csrftoken",
            "sessionid",
        }


def test_failed_logins_count_against_the_visitors_own_address(proxy):
    with visitor(proxy, "127.0.0.3") as guesser:
        for attempt in range(PER_ACCOUNT):
            guesser.headers["X-Forwarded-For"] = f"127.0.1.{attempt + 1}"
            assert "Too many" not in log_in(guesser, "a guess").text
        guesser.headers["X-Forwarded-For"] = "127.0.0.4"
        assert "Too many failed logins" in log_in(guesser, PASSWORD).text
    with visitor(proxy, "127.0.0.4") as owner:
        assert log_in(owner, PASSWORD).status_code == 302
    assert "Logins from 127.0.0.3 are being throttled" in proxy.node.log


def test_a_page_has_hsts_and_an_https_embed_snippet_from_django_and_from_the_edge(proxy):
    with visitor(proxy) as client:
        for page in [client.get("/demo-soccer/") for _ in range(3)]:
            assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
            assert f'<iframe src="{proxy.url}/embed/demo-soccer/"' in html.unescape(page.text)


def test_scores_arrive_over_wss(proxy):
    address = f"wss://127.0.0.1:{proxy.port}/ws/"
    with connect(address, ssl=proxy.tls, origin=proxy.url, proxy=None) as socket:
        socket.send(json.dumps({"subscribe": ["league/demo-soccer"]}))
        message = json.loads(socket.recv(30))
        assert socket.protocol.extensions == []
    assert message["t"] == "league/demo-soccer"
    assert message["s"]


def test_a_node_sends_plain_http_to_the_https_address(proxy):
    response = httpx.get(f"{proxy.node.url}/demo-soccer/")
    assert response.headers["Location"] == f"{proxy.url}/demo-soccer/"


def test_djangos_deployment_checks_find_nothing(proxy):
    done = proxy.node.manage("check", "--deploy", "--fail-level", "DEBUG")
    assert "no issues" in done.stdout
