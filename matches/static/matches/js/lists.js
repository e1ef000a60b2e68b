// Keeps lists of matches current. Scores are bound in place. Whatever changes a list's shape, such
// as a match starting, is left to the server: the list's HTML is fetched again.

import { watch } from "./live.js";
import { fetchHtml, swapRegions } from "./regions.js";
import { showScore } from "./score.js";

const RESTING = 300_000; // for what is never pushed: tables, news and the turn of the day
const RETRY = 10_000;
const SETTLING = 30_000; // a home is cached, so its HTML can trail a push

export class Lists {
  #latest = new Map();
  #timer;
  #due = Infinity;
  #unsettledUntil = 0;
  #requests = 0;
  #swapped = 0;
  #accept;

  /** `accept` sees each new document before it is shown, and may change it. */
  constructor(url, accept) {
    this.url = url;
    this.#accept = accept;
    this.#watch();
    this.#plan(true);
    addEventListener("wake", () => this.refresh());
  }

  /** Fetch and show the lists again, and say whether that worked. */
  async refresh(url = this.url) {
    const request = ++this.#requests;
    const reply = await fetchHtml(url);
    if (reply && request > this.#swapped) {
      this.#swapped = request;
      this.#accept(reply.html);
      for (const league of this.#latest.keys()) this.#show(reply.html, league);
      swapRegions(reply.html);
      this.#watch();
    }
    this.#plan(reply !== null);
    return reply !== null;
  }

  #watch() {
    for (const { dataset } of document.querySelectorAll("[data-league]")) {
      const { league, poll } = dataset;
      watch(`league/${league}`, poll, (state, version) => this.#receive(league, state, version));
    }
  }

  #receive(league, state, version) {
    const before = this.#latest.get(league)?.state;
    this.#latest.set(league, { state, version });
    this.#show(document, league);
    const moved = ([id, { status }]) => {
      const listed = document.querySelector(`[data-league="${league}"] [data-match="${CSS.escape(id)}"]`);
      // The topic spans every zone's today, so a match that is merely absent here is no news.
      if (!before) return listed ? listed.dataset.listed !== status : status === "live";
      return before[id]?.status !== status;
    };
    if (!Object.entries(state).some(moved)) return;
    this.#unsettledUntil = Date.now() + SETTLING;
    this.#refreshWithin(Math.random() * 2_000);
  }

  #show(root, league) {
    const { state, version } = this.#latest.get(league);
    for (const list of root.querySelectorAll(`[data-league="${league}"]`)) {
      if (version < Number(list.dataset.version)) continue;
      for (const match of list.querySelectorAll("[data-match]")) {
        const reported = Object.hasOwn(state, match.dataset.match);
        match.toggleAttribute("data-unreported", !reported);
        if (reported) showScore(match, state[match.dataset.match]);
      }
    }
  }

  #plan(worked) {
    const incomplete = document.querySelector("[data-incomplete]");
    const settled = worked && !incomplete && Date.now() > this.#unsettledUntil;
    this.#refreshWithin(settled ? RESTING : RETRY);
  }

  #refreshWithin(delay) {
    if (Date.now() + delay >= this.#due) return;
    clearTimeout(this.#timer);
    this.#due = Date.now() + delay;
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      if (document.hidden) this.#plan(false);
      else this.refresh();
    }, delay);
  }
}
