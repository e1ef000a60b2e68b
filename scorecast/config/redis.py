"""One Redis URL, in the two dialects of django-redis and Celery."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

from redis.connection import parse_url

from . import env

_SENTINEL = "redis+sentinel"
_EXPECTED = (
    "like redis://host:6379/0, rediss://host:6379/0, unix:///path/to/socket or "
    f"{_SENTINEL}://host:26379,host:26379/service/0, with special characters percent-encoded"
)
_TIMEOUT = 0.5
# Without these, a worker or beat waits for ever on a Redis that has hung or left the network, and
# so never finds its successor. They are long, since an acknowledgement that times out is lost.
_BROKER_LIMITS = {"socket_timeout": 10, "socket_connect_timeout": 5, "health_check_interval": 5}


@dataclass(frozen=True)
class _Sentinels:
    """The parts of `redis+sentinel://[user:password@]host:port,.../service[/db]`."""

    credentials: str  # the master's, ready to stand before a host in a URL
    addresses: list[tuple[str, int]]
    service: str
    db: str
    options: dict[str, Any]  # for connections to the sentinels themselves

    @classmethod
    def parse(cls, url: SplitResult) -> "_Sentinels":
        credentials, at, hosts = url.netloc.rpartition("@")
        path = re.fullmatch(r"/([\w.-]+)(?:/(\d*))?", url.path)
        query = dict(parse_qsl(url.query))
        password = query.pop("sentinel_password", None)
        if not path or query:
            raise ValueError
        return cls(
            credentials=credentials + at,
            addresses=[_address(host) for host in hosts.split(",")],
            service=path[1],
            db=path[2] or "0",
            options={
                "password": password,
                "socket_timeout": _TIMEOUT,
                "socket_connect_timeout": _TIMEOUT,
            },
        )


def cache(location: str) -> dict[str, Any]:
    options: dict[str, Any] = {
        "SOCKET_TIMEOUT": _TIMEOUT,
        "SOCKET_CONNECT_TIMEOUT": _TIMEOUT,
        "CONNECTION_POOL_KWARGS": {"max_connections": 500},
    }
    with env.expecting("REDIS_URL", _EXPECTED):
        if location.startswith(f"{_SENTINEL}:"):
            found = _Sentinels.parse(urlsplit(location))
            location = f"redis://{found.credentials}{found.service}/{found.db}"
            options["CONNECTION_FACTORY"] = "django_redis.pool.SentinelConnectionFactory"
            options["SENTINELS"] = found.addresses
            options["SENTINEL_KWARGS"] = found.options
            # The factory would take this from the URL's host, which loses its capitals.
            options["CONNECTION_POOL_KWARGS"]["service_name"] = found.service
        else:
            _check(urlsplit(location))
    return {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": location,
        "KEY_PREFIX": "scorecast",
        "OPTIONS": options,
    }


def broker(location: str) -> tuple[str, dict[str, Any]]:
    """Return Celery's URL and transport options for any form that `REDIS_URL` can take."""
    with env.expecting("CELERY_BROKER_URL", _EXPECTED):
        url = urlsplit(location)
        if url.scheme == _SENTINEL:
            return _sentinel_broker(_Sentinels.parse(url))
        if url.scheme in ("amqp", "amqps") and url.port != 0:
            return location, {}
        if url.scheme == "redis+socket" and url.port != 0:
            return location, _BROKER_LIMITS
        _check(url)
    query = dict(parse_qsl(url.query))
    db = query.pop("db", None)
    if url.scheme == "unix":
        query["virtual_host"] = db or "0"  # Celery ignores ?db=
        return f"redis+socket://{url.netloc}{unquote(url.path)}?{urlencode(query)}", _BROKER_LIMITS
    if url.scheme == "rediss":
        query.setdefault("ssl_cert_reqs", "required")  # Celery would not check the certificate
    url = url._replace(path=f"/{db}" if db else url.path, query=urlencode(query))
    return url.geturl(), _BROKER_LIMITS


def _sentinel_broker(found: _Sentinels) -> tuple[str, dict[str, Any]]:
    hosts = ((f"[{host}]" if ":" in host else host, port) for host, port in found.addresses)
    urls = (f"sentinel://{found.credentials}{host}:{port}/{found.db}" for host, port in hosts)
    options = {"master_name": found.service, "sentinel_kwargs": found.options}
    return ";".join(urls), _BROKER_LIMITS | options


def _address(host: str) -> tuple[str, int]:
    url = urlsplit(f"//{host}")
    if not url.hostname:
        raise ValueError
    return url.hostname, url.port or 26379


def _check(url: SplitResult) -> None:
    """Refuse what redis-py refuses, and what it would quietly replace with a default."""
    if url.scheme == "unix":
        if url.hostname or not url.path.startswith("/"):
            raise ValueError
        parse_url(f"unix://{url.path}?{url.query}")  # type: ignore[no-untyped-call]
    elif url.hostname and re.fullmatch(r"/?\d*", url.path) and not url.fragment:
        parse_url(url.geturl())  # type: ignore[no-untyped-call]
    else:
        raise ValueError
