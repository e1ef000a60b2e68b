// Says how the page is being updated, and marks whatever on it is overdue.

import { confirmedAt, fromStore, overdueSince, reportOn, spoken } from "./ages.js";

const WORDS = { connecting: "Connecting", live: "Live updates", polling: "Polling", offline: "Offline" };

const pill = document.getElementById("connection");
const [words, age] = pill.children;

export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function markLeagues() {
  for (const mark of document.querySelectorAll("[data-late]")) {
    const list = mark.closest("[data-league]");
    if (overdueSince(list)) say(mark, "Delayed");
    else if (reportOn(list)) say(mark, ""); // until then, what the server rendered stands
  }
}

/** Return whether the page has a scorecard that is overdue. */
function markScorecard() {
  const mark = document.querySelector("[data-scorecard-age]");
  const report = mark && reportOn(mark.closest("[data-topic]"));
  if (report) say(mark, report.scorecard ? `The figures below are ${spoken(report.scorecard)} old.` : "");
  return Boolean(mark?.textContent);
}

function show() {
  markLeagues();
  const scorecardIsOverdue = markScorecard();
  const places = [...document.querySelectorAll("main[data-poll], main [data-poll]")];
  const overdue = places.map(overdueSince).filter(Boolean);
  // The server's notice stands until this page has heard better.
  if (!overdue.length && places.every(reportOn)) document.querySelector("[data-delayed]")?.remove();
  const delayed = overdue.length > 0 || document.querySelector("[data-delayed]") !== null;

  const { mode } = pill.dataset;
  const instead = delayed ? "Delayed" : scorecardIsOverdue && "Scorecard delayed";
  say(words, (mode === "live" && instead) || (WORDS[mode] ?? ""));
  const cutOff = fromStore || mode === "offline";
  const since = Math.min(...overdue, cutOff ? oldestInPlay(places) : Infinity);
  say(age, Number.isFinite(since) ? `${spoken(since)} old` : "");
  pill.toggleAttribute("data-warn", cutOff || Boolean(instead));
}

/** Yesterday's results may be hours old and still right, so live scores decide where there are any. */
function oldestInPlay(places) {
  const inPlay = places.filter((place) => place.querySelector('[data-status="live"]'));
  return inPlay.length ? Math.min(...inPlay.map(confirmedAt)) : Math.max(...places.map(confirmedAt));
}

let planned = false;

/** One heartbeat speaks of every league on the page. */
function showSoon() {
  if (planned) return;
  planned = true;
  queueMicrotask(() => {
    planned = false;
    show();
  });
}

export function showMode(mode) {
  if (pill.dataset.mode === mode) return;
  pill.dataset.mode = mode;
  pill.hidden = false;
  showSoon();
}

addEventListener("age", showSoon);
setInterval(show, 1000);
