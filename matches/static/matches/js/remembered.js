// The page's half of the remembered home. The other half is templates/matches/service_worker.js.

const { release, rememberedAt } = document.documentElement.dataset;

/** When this page's data was last confirmed, if it came from the browser's store. */
export const remembered = rememberedAt ? Number(rememberedAt) : null;

export function forgetHomes() {
  globalThis.caches?.delete("homes");
}

/** Start the service worker, and call back once it has taken over a page that loaded without it. */
export function startWorker(onTakeOver) {
  if (!document.querySelector("link[rel=manifest]") || !navigator.serviceWorker) return;
  navigator.serviceWorker.addEventListener("controllerchange", onTakeOver);
  // The address changes with the release, so no navigation needs to ask for the script again.
  navigator.serviceWorker.register(`/sw.js?release=${release}`, { updateViaCache: "all" }).catch(console.warn);
}
