// The front page, a league's home and its embed.

import "./logos.js";
import "./site.js";
import "./snippet.js";
import { noteRendered } from "./ages.js";
import { showCovered } from "./covers.js";
import { Lists } from "./lists.js";
import { fetchHtml } from "./regions.js";
import { remembered, startWorker } from "./remembered.js";
import { loadStrip } from "./strip.js";
import { cookiesWork, zone, zoneInAddress } from "./zone.js";

const main = document.getElementById("main");

/** Fetch this page in the visitor's zone. Nothing navigates, so a refused zone cannot loop. */
async function fetchPage() {
  const url = new URL(location);
  const named = cookiesWork || zoneInAddress() ? null : `${url.pathname}?${url.searchParams}&tz=${encodeURIComponent(zone)}`;
  const reply = (named && (await fetchHtml(named))) ?? (await fetchHtml(url));
  if (!reply) return null;
  if (reply.html.documentElement.dataset.release !== document.documentElement.dataset.release) location.reload();
  return reply.html;
}

main.addEventListener("rendered", ({ detail }) => noteRendered(detail));
export const lists = new Lists(main, fetchPage);
const inAnotherZone = !zoneInAddress() && (main.dataset.zone !== zone || main.dataset.zoneFrom === "query");
if (remembered || inAnotherZone) lists.refresh(showCovered);
loadStrip();
startWorker(() => lists.refresh());
