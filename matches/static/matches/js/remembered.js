// The page's half of the remembered home. The other half is templates/matches/service_worker.js,
// which stores HTML as it was fetched. Scores pushed since then are kept here.

import { keep, recall } from "./storage.js";

const { release, rememberedAt } = document.documentElement.dataset;
const isApp = document.querySelector("link[rel=manifest]") !== null;

/** When this page's data was last confirmed, if it came from the browser's store. */
export const remembered = rememberedAt ? Number(rememberedAt) : null;

export function rememberScores(league, scores) {
  if (isApp) keep(`scores/${league}`, JSON.stringify({ release, ...scores }));
}

/** What `rememberScores` was last given, if this page came from the store and may be older. */
export function recallScores(league) {
  const scores = remembered && JSON.parse(recall(`scores/${league}`) || "null");
  return scores?.release === release ? scores : null;
}

/** Start the service worker, and call back once it has taken over a page that loaded without it. */
export function startWorker(onTakeOver) {
  if (!isApp || !navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", onTakeOver);
  // The address changes with the release, so no navigation needs to ask for the script again.
  navigator.serviceWorker.register(`/sw.js?release=${release}`, { updateViaCache: "all" }).catch(console.warn);
}
