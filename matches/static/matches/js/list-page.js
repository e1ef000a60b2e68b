// The front page, a league's home and its embed.

import "./logos.js";
import "./snippet.js";
import { noteRendered } from "./indicator.js";
import { Lists } from "./lists.js";
import { forgetHomes, remembered, startWorker } from "./remembered.js";
import { cookiesWork, localiseTimes, zone, zoneWasKnown } from "./zone.js";

const localise = (html) => localiseTimes(html, html.getElementById("main").dataset.zone);

const lists = new Lists(location.href, (html) => {
  if (html.documentElement.dataset.release !== document.documentElement.dataset.release) location.reload();
  localise(html);
  noteRendered();
});

/** Show the visitor's own day. Nothing navigates, so a zone that the server refuses cannot loop. */
async function correctZone() {
  const url = new URL(location);
  if (!cookiesWork) url.searchParams.set("tz", zone);
  forgetHomes();
  if (await lists.refresh(url)) lists.url = url;
}

localise(document);
const shown = document.getElementById("main").dataset;
if (shown.zoneFrom !== "query" && shown.zone !== zone && !zoneWasKnown) correctZone();
else if (remembered) lists.refresh();
startWorker(() => lists.refresh());
