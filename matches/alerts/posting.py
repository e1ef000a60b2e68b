"""One POST, bounded in time and in what is read of its reply. No error quotes the address."""

import time
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import httpx
from django.utils.http import parse_http_date_safe
from yarl import URL

TIMEOUT = 10
CLAIM = TIMEOUT + 5  # seconds for which a row is its sender's alone
EXCERPT = 500  # bytes
FAULTS: dict[type[Exception], str] = {
    TimeoutError: f"No reply within {TIMEOUT} s",
    aiohttp.ClientSSLError: "Its TLS certificate or handshake was not accepted",
    aiohttp.ClientConnectorDNSError: "Its host name was not found",
    aiohttp.ClientConnectorError: "No connection could be made",
    ValueError: "The address cannot be used",
}


class Reply(NamedTuple):
    status: int  # 0 if there was none
    text: str
    retry_after: float = 0

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300


def session() -> aiohttp.ClientSession:
    trusted = httpx.create_ssl_context()  # the authorities that providers are checked against
    return aiohttp.ClientSession(
        # A shared limit would have one endpoint wait for another. Each sender has its own.
        connector=aiohttp.TCPConnector(limit=0, ssl=trusted),
        timeout=aiohttp.ClientTimeout(total=TIMEOUT, ceil_threshold=TIMEOUT + 1),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": "Scorecast", "Accept-Encoding": "identity"},
        auto_decompress=False,
    )


async def post(
    http: aiohttp.ClientSession, url: str | URL, body: bytes, headers: Mapping[str, str]
) -> Reply:
    try:
        async with http.post(url, data=body, headers=headers, allow_redirects=False) as reply:
            excerpt = b""
            with suppress(aiohttp.ClientError, TimeoutError):  # the status has said it all
                excerpt = await reply.content.read(EXCERPT)
            text = f"{reply.status} {excerpt.decode(errors='replace')}".replace("\0", "").strip()
            return Reply(reply.status, text, _seconds(reply.headers.get("Retry-After", "")))
    except (aiohttp.ClientError, OSError, ValueError) as error:
        named = (words for kind, words in FAULTS.items() if isinstance(error, kind))
        return Reply(0, next(named, "The connection ended without a proper reply"))


def back_off(attempts: int, reply: Reply, longest: float) -> float:
    """Wait 1 s, then 2 s, 4 s and so on, or for as long as the reply asks."""
    return min(max(2.0 ** min(attempts - 1, 20), reply.retry_after), longest)


def _seconds(header: str) -> float:
    if moment := parse_http_date_safe(header):
        return moment - time.time()
    return int(header[:9]) if header.isdecimal() else 0
