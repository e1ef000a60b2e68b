// Keeps a region that lists matches current. Scores and statuses are pushed, so its HTML is fetched
// again only for what no push holds: a match that it lacks, tables, news and the turn of the day.

import { markCovers, showCovered } from "./covers.js";
import { hold } from "./delay.js";
import { markFollowed, pinnedIn, plays } from "./follow.js";
import { lacking, showLeagues, watchLeagues } from "./leagues.js";
import { fetchHtml, swapRegions } from "./regions.js";
import { localiseTimes } from "./zone.js";

const RESTING = 300_000;
const RETRY = 10_000;
const SETTLING = 30_000; // a home is cached, so its HTML can trail a push

/** Add the followed teams' matches to each league that the server has folded, `when` it is time. */
async function unfold(region, when = (add) => add()) {
  const folded = [...region.querySelectorAll("[data-folded]")];
  await Promise.all(folded.map(async (list) => {
    const teams = pinnedIn(list);
    if (![...teams].some((team) => team.startsWith(`${list.dataset.league}/`))) return;
    const reply = await fetchHtml(list.dataset.folded);
    if (!reply) return;
    localiseTimes(reply.html, region.dataset.zone);
    when(() => {
      for (const match of reply.html.querySelectorAll("[data-teams]")) {
        if (plays(match, teams) && !region.ownerDocument.getElementById(match.id)) list.querySelector(".more")?.before(match);
      }
    });
  }));
}

export class Lists {
  #region;
  #fetch;
  #timer;
  #due = Infinity;
  #lacked = new Set();
  #unsettledUntil = 0;
  #requests = 0;
  #swapped = 0;

  /** `fetch` returns a new document that holds the region, or nothing if that fails. */
  constructor(region, fetch) {
    this.#region = region;
    this.#fetch = fetch;
    region.addEventListener("scores", ({ target }) => this.#noteLacking(target));
    for (const type of ["wake", "leagues"]) addEventListener(type, () => this.refresh());
    addEventListener("zone", () => this.refresh(showCovered));
    addEventListener("follow", () => this.#unfoldShown());
    localiseTimes(region, region.dataset.zone);
    watchLeagues();
    this.#unfoldShown();
    this.#plan(region);
  }

  /** Fetch the region. A page that has nothing right to show meanwhile passes `showCovered`. */
  async refresh(when = hold) {
    const request = ++this.#requests;
    const html = await this.#fetch();
    const fresh = html?.getElementById(this.#region.id);
    if (fresh) await unfold(fresh);
    this.#plan(fresh);
    if (!fresh) return localiseTimes(this.#region, this.#region.dataset.zone); // its day may have ended
    when((arrived) => {
      if (request < this.#swapped) return;
      this.#swapped = request;
      localiseTimes(html, fresh.dataset.zone);
      showLeagues(html);
      swapRegions(html);
      watchLeagues();
      this.#region.dispatchEvent(new CustomEvent("rendered", { detail: arrived }));
    });
  }

  #unfoldShown() {
    unfold(this.#region, (add) => hold(() => {
      add();
      markFollowed();
      markCovers(this.#region);
      showLeagues(this.#region);
    }));
  }

  #noteLacking(list) {
    const news = lacking([list]).filter((match) => !this.#lacked.has(match));
    if (!news.length) return;
    for (const match of news) this.#lacked.add(match);
    this.#unsettledUntil = Date.now() + SETTLING;
    this.#refreshWithin(Math.random() * 2_000);
  }

  /** Plan the next fetch from the region's newest HTML, which is missing if the last one failed. */
  #plan(newest) {
    if (!newest) return this.#refreshWithin(RETRY);
    const incomplete = newest.querySelector("[data-incomplete]");
    const lists = newest.querySelectorAll("[data-league]");
    const trailing = Date.now() < this.#unsettledUntil && lacking([...lists]).length > 0;
    this.#refreshWithin(incomplete || trailing ? RETRY : RESTING);
  }

  #refreshWithin(delay) {
    if (Date.now() + delay >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = Date.now() + delay;
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      if (document.hidden || this.#region.hidden) this.#plan(null);
      else this.refresh();
    }, delay);
  }
}
