// A match's page and its embed.

import "./logos.js";
import "./site.js";
import "./snippet.js";
import { parseVersions } from "./http.js";
import { followHeadline } from "./leagues.js";
import { watch } from "./live.js";
import { fetchHtml, swapRegions } from "./regions.js";
import { startWorker } from "./remembered.js";
import { showScore } from "./score.js";
import { markTrailing } from "./scorecard.js";
import { loadStrip } from "./strip.js";
import { localiseTimes } from "./zone.js";

const RETRY = 5_000;

const page = document.getElementById("main").dataset;
const shown = parseVersions(page.versions);
const loading = new Set();
let state = null;

function showTitle() {
  document.title = `${document.getElementById("scoreline").textContent} | ${document.documentElement.dataset.site}`;
}

const behind = (section) => !shown[section] || state?.[section] > shown[section];

async function load(section) {
  const reply = await fetchHtml(`${page[section]}?v=${Math.max(state?.[section] ?? 0, shown[section])}`);
  const versions = parseVersions(reply?.headers.get("X-Versions") ?? "");
  if (!(versions[section] > shown[section])) return false;
  shown[section] = versions[section];
  const hero = reply.html.getElementById("hero");
  if (hero && versions.volatile > shown.volatile) shown.volatile = versions.volatile;
  else if (hero && state) showScore(hero, state);
  localiseTimes(reply.html);
  swapRegions(reply.html);
  if (state) markTrailing(state);
  showTitle();
  return true;
}

async function catchUp(section) {
  if (!page[section] || loading.has(section)) return;
  loading.add(section);
  while (behind(section)) {
    if (document.hidden || document.getElementById("main").hidden || !(await load(section))) await new Promise((done) => setTimeout(done, RETRY));
  }
  loading.delete(section);
}

async function catchUpPlays() {
  if (!document.querySelector('#tabs [value="commentary"]:checked')) return;
  (await import("./commentary.js")).catchUp(Math.max(state?.slow ?? 0, shown.slow));
}

watch(page.topic, page.poll, (latest, version) => {
  if (version < shown.volatile) return;
  shown.volatile = version;
  state = latest;
  showScore(document.getElementById("hero"), state);
  followHeadline(page.topic, state);
  markTrailing(state);
  showTitle();
  catchUp("static");
  catchUp("slow");
  catchUpPlays();
});
localiseTimes(document);
addEventListener("zone", () => localiseTimes(document));
addEventListener("change", catchUpPlays);
addEventListener("pageshow", catchUpPlays); // Back restores the tab that was open
catchUp("slow");
loadStrip(page.topic.split("/")[1]);
startWorker(null);
