// Keeps the console's own files, so that it opens with no signal. Taps never pass through here.

const { release, files } = {{ config|safe }};
const PREFIX = "scorer-";
const CACHE = PREFIX + release;

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(files)));
});

addEventListener("activate", (event) => {
  const old = (name) => name.startsWith(PREFIX) && name !== CACHE;
  const discard = (names) => Promise.all(names.filter(old).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(discard).then(() => clients.claim()));
});

// The copy comes first, since a weak signal fails only after a long wait.
addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (!files.includes(pathname)) return;
  const kept = caches.match(pathname, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((copy) => copy ?? fetch(event.request)));
});
