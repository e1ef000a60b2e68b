"""The site's own pages in Chromium, for the faults that its script has to notice."""

import shutil
from contextlib import ExitStack

from playwright.sync_api import Page, sync_playwright

from .feed import GAMES, LEAGUE

FLAGS = (
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
DIARY = """
window.diary = [];
const note = (event) => diary.push([event, performance.now() / 1000]);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    note("dial");
    this.addEventListener("close", () => note("close"));
  }
};
const plainFetch = fetch;
window.fetch = (url, options) => {
  if (String(url).endsWith("/volatile/")) note("poll");
  return plainFetch(url, options);
};
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class Tab:
    def __init__(self, page: Page) -> None:
        self._page = page

    def score(self) -> int:
        return int(self._page.locator("#hero .score").last.inner_text())

    def is_live(self) -> bool:
        return self._page.get_attribute("#connection", "data-mode") == "live"

    def set_hidden(self, hidden: bool) -> None:
        self._page.evaluate(SET_HIDDEN, hidden)

    def times(self, event: str) -> list[float]:
        """Say when the page did this: "dial" or "close" a socket, or "poll"."""
        return [at for kind, at in self._page.evaluate("diary") if kind == event]

    def forget(self) -> None:
        self._page.evaluate("diary.length = 0")


def open_tabs(running: ExitStack, url: str, count: int) -> list[Tab]:
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    playwright = running.enter_context(sync_playwright())
    browser = playwright.chromium.launch(executable_path=chromium, args=FLAGS)
    running.callback(browser.close)
    context = browser.new_context(service_workers="block")
    context.set_default_timeout(120_000)
    context.add_init_script(DIARY)
    pages = [context.new_page() for _ in range(count)]
    for page in pages:
        page.goto(f"{url}/embed/{LEAGUE}/matches/{GAMES[0]}/")
    return [Tab(page) for page in pages]
