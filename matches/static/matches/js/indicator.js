// Says how the page is being updated, and how old its scores are when that matters.

import { remembered } from "./remembered.js";

const DELAYED = 30_000;
const WORDS = { connecting: "Connecting", live: "Live updates", polling: "Polling", offline: "Offline" };

const pill = document.getElementById("connection");
const [words, age] = pill.children;
const confirmed = new Map();
let rendered = remembered ?? Date.now();
let fromStore = remembered !== null;

function spoken(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  if (seconds < 60) return `${seconds} s`;
  return seconds < 3600 ? `${Math.floor(seconds / 60)} min` : `${Math.floor(seconds / 3600)} h`;
}

/** Name the topic behind each live score. A league's age says nothing of a match that it leaves out. */
function topicsInPlay(place) {
  return [...(place?.querySelectorAll('[data-status="live"]') ?? [])].map((match) => {
    const { topic, league } = match.closest("[data-poll]").dataset;
    return "unreported" in match.dataset ? null : (topic ?? `league/${league}`);
  });
}

function markStrip() {
  for (const mark of document.querySelectorAll("[data-late]")) {
    const times = topicsInPlay(mark.closest("[data-league]")).map((topic) => confirmed.get(topic));
    if (times.includes(undefined)) continue; // what the server said stands
    const word = Date.now() - Math.min(...times) > DELAYED ? "Delayed" : "";
    if (mark.textContent !== word) mark.textContent = word;
  }
}

function showAge() {
  markStrip();
  const inPlay = topicsInPlay(document.querySelector("main"));
  const times = inPlay.map((topic) => confirmed.get(topic) ?? rendered);
  const since = Date.now() - (times.length ? Math.min(...times) : Math.max(rendered, ...confirmed.values()));
  const delayed = inPlay.length > 0 && since > DELAYED;
  const matters = delayed || fromStore || pill.dataset.mode === "offline";
  age.textContent = matters ? `${spoken(since)} old` : "";
  // The server's notice stands until this page has heard better.
  const heard = inPlay.every((topic) => confirmed.has(topic));
  if (heard && !delayed) document.querySelector("[data-delayed]")?.remove();
}

export function showMode(mode) {
  if (pill.dataset.mode === mode) return;
  pill.dataset.mode = mode;
  pill.hidden = false;
  words.textContent = WORDS[mode];
  showAge();
}

export function noteAge(topic, seconds) {
  confirmed.set(topic, Date.now() - seconds * 1000);
  showAge();
}

export function noteRendered() {
  rendered = Date.now();
  fromStore = false;
  showAge();
}

setInterval(showAge, 1000);
