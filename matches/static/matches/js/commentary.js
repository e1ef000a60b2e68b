// The match page's Commentary tab. The server renders each page of plays; this joins them into one
// list. Plays come with the scorecard, so the newest are asked for when its version moves.

import { parseVersions } from "./http.js";
import { fetchHtml, swapRegions } from "./regions.js";

const RETRY = 5_000;

const panel = document.querySelector("[data-panel=commentary]");
const list = (root) => [...root.querySelectorAll("#plays > li")];
let view = panel.dataset.source; // the top of the list: all plays, key moments or one period
let joinable = false; // whether the list on show belongs to `view`
let shown = -1;
let wanted = 0;
let working = false;

async function fetchPlays(address, version) {
  const url = new URL(address, location);
  if (version) url.searchParams.set("v", version);
  const reply = await fetchHtml(url);
  const style = reply?.html.getElementById("commentary-style");
  if (style && !document.getElementById(style.id)) {
    const link = document.head.appendChild(style);
    await new Promise((done) => (link.onload = link.onerror = done));
  }
  return reply;
}

/** Below the newest page, keep the older plays that are on show, if the two meet. */
function keepOlder(html) {
  const last = list(html).at(-1);
  const had = list(panel);
  const at = had.findIndex(({ id }) => id === last?.id);
  if ((last && at < 0) || at === had.length - 1) return;
  const older = had.slice(at + 1).filter(({ id }) => !html.getElementById(id));
  html.getElementById("plays")?.append(...older.map((item) => item.cloneNode(true)));
  html.getElementById("older")?.replaceWith(panel.querySelector("#older").cloneNode(true));
}

function markArrivals(html) {
  for (const item of html.querySelectorAll("#plays > li:not(.period)")) {
    if (document.getElementById(item.id)) return;
    item.classList.add("new");
  }
}

async function loadNewest() {
  const [address, version] = [view, wanted];
  const reply = await fetchPlays(address, version);
  if (address !== view) return true;
  if (!reply) {
    if (shown < 0) panel.querySelector(".empty a")?.replaceChildren("The commentary is unavailable. Try it on its own page");
    return false;
  }
  if (joinable) {
    markArrivals(reply.html);
    keepOlder(reply.html);
  }
  swapRegions(reply.html);
  joinable = true;
  shown = parseVersions(reply.headers.get("X-Versions") ?? "").slow ?? 0;
  return shown >= version;
}

const isOpen = () => panel.offsetParent !== null;

/** Bring the open tab up to a version of the scorecard. */
export async function catchUp(version) {
  wanted = Math.max(wanted, version);
  if (working) return;
  working = true;
  while (isOpen() && (!joinable || shown < wanted)) {
    if (document.hidden || !(await loadNewest())) await new Promise((done) => setTimeout(done, RETRY));
  }
  working = false;
}

async function loadOlder(link) {
  if (link.ariaBusy) return;
  const address = view;
  link.ariaBusy = "true";
  const reply = await fetchPlays(link.href);
  const footer = panel.querySelector("#older");
  if (address !== view || !footer) return;
  if (!reply) {
    link.ariaBusy = null;
    link.textContent = "Unavailable just now. Try again";
    return;
  }
  const older = list(reply.html).filter(({ id }) => !document.getElementById(id));
  panel.querySelector("#plays").append(...older);
  footer.replaceWith(reply.html.getElementById("older"));
  // Keyboards and screen readers carry on from the first of them.
  const next = older[0] ?? panel.querySelector("#older");
  next.tabIndex = -1;
  next.focus({ preventScroll: true });
}

panel.addEventListener("click", (event) => {
  const link = event.target.closest("#feed a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.rel === "next") return loadOlder(link);
  view = link.href;
  joinable = false;
  catchUp(wanted);
});
