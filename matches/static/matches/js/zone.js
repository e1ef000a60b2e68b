// The visitor's time zone: the one they picked, or else the browser's.

import { forgetHomes } from "./remembered.js";
import { keep, recall } from "./storage.js";

const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const FORMATS = {
  time: { hour: "numeric", minute: "2-digit" },
  day: { weekday: "short", day: "numeric", month: "short" },
};
FORMATS.full = { ...FORMATS.day, ...FORMATS.time, year: "numeric", timeZoneName: "short" };

function knownHere(name) {
  try {
    return Boolean(name && Intl.DateTimeFormat([], { timeZone: name }));
  } catch {
    return false;
  }
}

export const zone = [recall("zone"), browserZone, "UTC"].find(knownHere);

const cookieFor = (name) => `tz=${encodeURIComponent(name)}`;
const cookieSays = (name) => document.cookie.split("; ").includes(cookieFor(name));

function setCookie(name) {
  document.cookie = `${cookieFor(name)}; path=/; max-age=31536000; samesite=lax`;
}

/** Whether the server already knew the visitor's zone when it rendered this page. */
export const zoneWasKnown = cookieSays(zone);
setCookie(zone);
export const cookiesWork = cookieSays(zone);

/** Write times as the visitor's locale does. */
export function localiseTimes(root, timeZone = zone) {
  if (!knownHere(timeZone)) return;
  for (const time of root.querySelectorAll("time[data-local]")) {
    const options = { ...FORMATS[time.dataset.local], timeZone };
    time.textContent = new Date(time.dateTime).toLocaleString([], options);
  }
}

document.addEventListener("submit", ({ target }) => {
  const picked = target.matches("[data-zone-picker]") && target.elements.tz.value;
  if (!knownHere(picked)) return;
  // Picking the browser's own zone goes back to following the browser.
  const same = Intl.DateTimeFormat([], { timeZone: picked }).resolvedOptions().timeZone === browserZone;
  keep("zone", same ? "" : picked);
  setCookie(same ? browserZone : picked);
  forgetHomes();
});
