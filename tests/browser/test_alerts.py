"""The bell, the list and the notification.

Chromium may reach no push service, so a page is given a stand-in's subscription, and what the
stand-in receives is decrypted and handed to the real service worker.
"""

import json

from playwright.sync_api import expect

from tests.support.espn import event
from tests.support.receivers import Fan
from tests.support.waiting import wait_until

from .pages import PATIENCE

SUBSCRIBER = """
const subscription = %s;
PushManager.prototype.getSubscription = async () => (localStorage.key_used ? subscription : null);
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  localStorage.key_used = applicationServerKey;
  return subscription;
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
  .map(({ title, body, data }) => [title, body, data.url])"""


def test_a_fan_rings_the_bell_is_alerted_and_ends_it(visit, feed, game, push_service, http):
    fan = Fan(push_service)
    page = visit(service_workers="allow", permissions=["notifications"])
    page.add_init_script(SUBSCRIBER % json.dumps(fan.subscription))
    page.goto(f"/nfl/matches/{game}/")
    page.get_by_title("Alerts").click()
    page.get_by_label("All events").check()
    expect(page.locator("[data-bell]")).to_have_attribute("data-on", "")
    assert page.evaluate("localStorage.key_used") == http.get("/site/alerts/key/").json()["key"]

    feed.play("nfl", event(game, "final", home=14, away=3))
    wait_until(lambda: len(fan.alerts()) == 2, PATIENCE)
    score, final = fan.alerts()
    devtools, workers = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: workers.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("1") and workers, PATIENCE)
    to = {"origin": str(http.base_url), "registrationId": workers[0]["registrationId"]}
    for alert, title in ((score, "7 points for Harbour Herons"), (final, "Final")):
        devtools.send("ServiceWorker.deliverPushMessage", to | {"data": json.dumps(alert)})
        shown = [[title, "Valley Voles 3, Harbour Herons 14\nNFL", f"/nfl/matches/{game}/"]]
        wait_until(lambda shown=shown: page.evaluate(SHOWN) == shown, PATIENCE)

    with page.expect_response("**/site/alerts/list/") as told:
        page.evaluate("localStorage.delay = 45; dispatchEvent(new Event('delaychange'))")
    assert told.value.json()["delay"] == 45
    page.get_by_role("link", name="All your alerts").click()
    expect(page.get_by_role("listitem")).to_contain_text("Harbour Herons v Valley Voles")
    page.get_by_role("button", name="End alerts for").click()
    expect(page.get_by_text("No alerts in this browser")).to_be_visible()


def test_an_iphone_is_told_what_would_make_alerts_work(page):
    page.add_init_script("delete window.PushManager; navigator.standalone = false")
    page.goto("/nfl/teams/1/")
    page.get_by_title("Alerts").click()
    expect(page.locator("[data-bell]")).to_contain_text("Add to Home Screen")
    expect(page.get_by_label("All events")).to_be_disabled()
