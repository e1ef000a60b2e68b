"""What must stay legible, and under the finger, on a small screen."""

from playwright.sync_api import expect

from tests.support.espn import AWAY, HOME, cricket_event, innings_line

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Names the text that is cut off by a box around it, or has a word on two lines.
ILLEGIBLE = """root => {
    const found = [], walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        const text = walker.currentNode, range = new Range();
        if (!text.parentElement.checkVisibility() || text.parentElement.closest(".sr")) continue;
        for (const { 0: word, index } of text.data.matchAll(/[^\\s-]+/g)) {
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [first, second] = range.getClientRects();
            let cut = Boolean(second);
            for (let box = text.parentElement; box && first; box = box.parentElement) {
                const { right, bottom } = box.getBoundingClientRect();
                const clips = getComputedStyle(box).overflowX !== "visible";
                cut ||= clips && (first.right > right + 1 || first.bottom > bottom + 2);
            }
            if (cut) found.push(word);
        }
    }
    return found;
}"""
AT_THE_CREASE = """hero => {
    const show = (path, text) => { hero.querySelector(`[data-text="${path}"]`).textContent = text };
    show("crease.batter1.name", "Pathiranage Wickramasinghe");
    show("crease.batter1.line", "134* (121)");
    show("crease.bowler.name", "Chamarakapu Balasubramaniam");
    show("crease.bowler.line", "23.4-10-104-3");
    show("crease.crr", "10.25");
    show("crease.rrr", "11.75");
    show("crease.chase", "Need 131 from 124 balls");
    Object.assign(hero.querySelector(".crease").dataset, { strike: 1, batter: "P" });
}"""


def test_a_live_cricket_match_is_legible(visit, feed, list_game):
    id = next(feed.ids)
    totals = [("home", 450, 10), ("away", 304, 10), ("home", 287, 6), ("away", 312, 3)]
    game = cricket_event(id, innings=[innings_line(*total, 104.2) for total in totals])
    hosts, visitors = game["competitions"][0]["competitors"]
    hosts["team"] = HOME | {"displayName": "Northamptonshire Steelbacks"}
    visitors["team"] = AWAY | {"displayName": "Royal Challengers Visakhapatnam"}
    list_game("ipl", game)
    page = visit(**PHONE)

    page.goto("/ipl/")
    card = page.locator(f"#card-ipl-{id}").evaluate(ILLEGIBLE)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.route_web_socket("**/ws/", lambda socket: None)
    page.route("**/volatile/", lambda route: route.abort())
    page.goto(f"/ipl/matches/{id}/")
    page.locator("#hero").evaluate(AT_THE_CREASE)

    assert card + page.locator("main").evaluate(ILLEGIBLE) == []
    expect(page.get_by_role("img", name="on strike")).to_be_in_viewport(ratio=0.99)


def test_a_table_keeps_rank_team_and_points_in_view(visit):
    page = visit(**PHONE)
    page.goto("/ipl/")
    row = page.locator(".standings tbody tr")
    row.evaluate("row => row.scrollIntoView({block: 'center'})")

    for scrolled in (0, 1000):
        page.locator("#standings .scroller").evaluate("(box, x) => box.scrollTo(x, 0)", scrolled)
        for cell in (row.locator("th"), row.get_by_text("21", exact=True)):
            expect(cell).to_be_in_viewport(ratio=0.98)


def test_a_second_tap_on_a_star_undoes_the_first(visit, game):
    page = visit(**PHONE)
    page.goto("/nfl/")
    star = page.locator("#matches .star").last
    star.scroll_into_view_if_needed()
    box = star.bounding_box()
    finger = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    page.touchscreen.tap(*finger)
    expect(star).to_have_attribute("aria-pressed", "true")
    assert star.bounding_box() == box
    page.touchscreen.tap(*finger)

    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    assert min(box["width"], box["height"]) >= 44
