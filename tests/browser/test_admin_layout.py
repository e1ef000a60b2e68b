from playwright.sync_api import expect

PROBLEM = "Set SCORECAST_FOOTBALL_DATA_KEY to your key from https://www.football-data.org/."


def test_a_leagues_problem_fits_a_laptop_and_the_dashboards_links_fit_a_phone(visit):
    page = visit(viewport={"width": 1280, "height": 800})
    page.goto("/admin/matches/league/")
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password").fill("long-gloves")
    page.get_by_role("button", name="Log in").click()
    problem = page.locator("td.field-problem").first
    problem.evaluate("(cell, text) => cell.textContent = text", PROBLEM)
    expect(problem).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/admin/")
    for name in ("Leagues", "Notices", "Site name and logo"):
        expect(page.get_by_role("link", name=name, exact=True)).to_be_in_viewport(ratio=1)
