"""An operator, logged in to the site's admin."""

import html
import re
import ssl

import httpx

from .feed import LEAGUE

USERNAME, PASSWORD = "keeper", "leg before wicket"


class Admin:
    def __init__(self, url: str, tls: ssl.SSLContext | None) -> None:
        self.http = httpx.Client(
            base_url=url,
            verify=tls or False,  # there is nothing to verify over plain HTTP
            timeout=90,
            headers={"Origin": url},
            limits=httpx.Limits(max_keepalive_connections=0),
            trust_env=False,
        )

    def log_in(self) -> bool:
        self.http.cookies.clear()
        self.http.get("/admin/login/")
        return self._post("/admin/login/", username=USERNAME, password=PASSWORD).is_redirect

    def dashboard(self) -> str:
        return _words(self.http.get("/admin/"))

    def change(self, match: str, action: str) -> str:
        """Press a match's Refresh or Purge, and return what the next page says."""
        reply = self._post("/admin/look-up/change/", league=LEAGUE, match=match, action=action)
        return _words(self.http.get(reply.headers["Location"]))

    def metric(self, series: str) -> float:
        found = re.search(
            rf"^scorecast_{re.escape(series)} (\S+)$", self.http.get("/metrics").text, re.MULTILINE
        )
        return float(found[1]) if found else 0

    def _post(self, path: str, **form: str) -> httpx.Response:
        token = self.http.cookies["csrftoken"]
        return self.http.post(path, data={**form, "csrfmiddlewaretoken": token})


def _words(page: httpx.Response) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())
