// The visitor's time zone: the one they picked, else the one in the address, else the browser's.
// The window gets a "zone" event when it changes.

import { keep, recall } from "./storage.js";

const THE_BROWSERS = "browser"; // as a choice, it goes on following the browser
const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const FORMATS = {
  time: { hour: "numeric", minute: "2-digit" },
  day: { weekday: "short", day: "numeric", month: "short" },
};
FORMATS.recent = { ...FORMATS.time, weekday: "short" };
FORMATS.full = { ...FORMATS.day, ...FORMATS.time, year: "numeric", timeZoneName: "short" };

export let zone;
export let cookiesWork;

function knownHere(name) {
  try {
    return Boolean(name && Intl.DateTimeFormat([], { timeZone: name }));
  } catch {
    return false;
  }
}

export const zoneInAddress = () => new URL(location).searchParams.get("tz");

function dropZoneFromAddress() {
  const url = new URL(location);
  url.searchParams.delete("tz");
  history.replaceState(null, "", url);
}

function settle() {
  const picked = recall("zone");
  // A widget's zone is its publisher's choice.
  if (picked && zoneInAddress() && !location.pathname.startsWith("/embed/")) dropZoneFromAddress();
  const own = [picked, browserZone, "UTC"].find(knownHere);
  const cookie = `tz=${encodeURIComponent(own)}`;
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax`;
  cookiesWork = document.cookie.split("; ").includes(cookie);
  const before = zone;
  zone = [zoneInAddress(), own].find(knownHere);
  if (before && before !== zone) dispatchEvent(new Event("zone"));
}

/** Write times as the visitor's locale does, and stop calling a day today once it is over. */
export function localiseTimes(root, timeZone = zone) {
  if (!knownHere(timeZone)) return;
  for (const time of root.querySelectorAll("time[data-local]")) {
    const options = { ...FORMATS[time.dataset.local], timeZone };
    time.textContent = new Date(time.dateTime).toLocaleString([], options);
  }
  const today = new Date().toLocaleDateString("sv", { timeZone }); // Sweden writes 2026-05-31
  for (const label of root.querySelectorAll("[data-today]")) {
    if (label.dataset.today < today) label.textContent = label.dataset.afterwards;
  }
}

document.addEventListener("submit", (event) => {
  const picked = event.target.matches("[data-zone-picker]") && event.target.elements.tz.value;
  if (!knownHere(picked)) return;
  event.preventDefault(); // an address with the zone in it would live on in bookmarks and history
  event.target.closest("details")?.removeAttribute("open");
  const same = Intl.DateTimeFormat([], { timeZone: picked }).resolvedOptions().timeZone === browserZone;
  keep("zone", same ? THE_BROWSERS : picked);
  settle();
});

// Cards and the strip are shared by zones, so their links cannot carry the address's zone on.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[href]:not([href^='#'])");
  if (link?.origin !== location.origin || !zoneInAddress()) return;
  const url = new URL(link.href);
  url.searchParams.set("tz", zoneInAddress());
  link.href = url;
});
addEventListener("pageshow", settle); // Back may bring a page from before the choice
addEventListener("storage", ({ key }) => key === "zone" && settle());
settle();
