// The server renders; the page swaps in each [data-region] that a reply holds.

import { markFollowed } from "./follow.js";
import { get } from "./http.js";
import { morph } from "./morph.js";

/** Fetch HTML as a document that is not yet shown, or null. */
export async function fetchHtml(url) {
  const reply = await get(url, { cache: "no-cache" });
  if (!reply?.ok) return null;
  return { html: new DOMParser().parseFromString(reply.text, "text/html"), headers: reply.headers };
}

/** Return what gives the focus back to a control whose card has moved to another group. */
function holdFocus() {
  const focused = document.activeElement;
  const home = focused.closest("[id]");
  const place = [...(home?.querySelectorAll("*") ?? [])].indexOf(focused);
  return () => {
    if (!home || document.activeElement === focused) return;
    const twin = document.getElementById(home.id);
    (twin?.querySelectorAll("*")[place] ?? twin)?.focus({ preventScroll: true });
  };
}

export function swapRegions(html) {
  const restoreFocus = holdFocus();
  markFollowed(html);
  for (const fresh of html.querySelectorAll("[data-region]:not([data-region] *)")) {
    const shown = document.getElementById(fresh.id);
    if (shown) morph(shown, fresh);
  }
  restoreFocus();
}
