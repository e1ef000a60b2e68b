// Remembers today's homes, so that they open at once and offline. A page that comes from the store
// carries the time of its data and fetches itself again, which replaces the stored copy.

const { release, assets, offline, launch, reserved } = {{ config|safe }};
const ASSETS = `assets-${release}`;
const HOMES = "homes";
const MOST_HOMES = 12;

/** Is this the front page or a league's home, for today? Nothing else is ever stored. */
function isHome({ pathname, searchParams }) {
  const path = pathname.match(/^\/(?:([a-z0-9-]+)\/)?$/);
  return path !== null && !reserved.includes(path[1]) && [...searchParams.keys()].every((key) => key === "tz");
}

/** Name everything that must stay the same for a copy to be worth showing. */
function stamp(zone) {
  const device = Intl.DateTimeFormat().resolvedOptions().timeZone;
  return `${release} ${device} ${new Date().toLocaleDateString("en", { timeZone: zone })}`;
}

async function remember(url, response) {
  const homes = await caches.open(HOMES);
  if (response.status === 404) await homes.delete(url);
  if (!response.ok || response.redirected) return;
  const html = await response.text();
  const zone = html.match(/ data-zone="([^"]+)"/)?.[1];
  if (!zone || !html.includes(`data-release="${release}"`)) return homes.delete(url);
  const confirmed = Date.now() - 1000 * response.headers.get("X-Data-Age");
  const headers = new Headers(response.headers);
  for (const name of ["Content-Encoding", "Content-Length", "Vary"]) headers.delete(name);
  headers.set("X-Zone", zone);
  headers.set("X-Stamp", stamp(zone));
  await homes.put(url, new Response(html.replace("<html", `<html data-remembered-at="${confirmed}"`), { headers }));
  for (const oldest of (await homes.keys()).slice(0, -MOST_HOMES)) await homes.delete(oldest);
}

async function recall(url) {
  const homes = await caches.open(HOMES);
  const copy = await homes.match(url);
  if (!copy || copy.headers.get("X-Stamp") === stamp(copy.headers.get("X-Zone"))) return copy;
  await homes.delete(url);
}

async function fetchHome({ request }) {
  const response = await fetch(request);
  // Before the page has it, since a page that learns of a new release reloads at once.
  await remember(request.url, response.clone()).catch(console.warn);
  return response;
}

async function navigate(event, url) {
  if (url.pathname === launch) {
    const last = (await (await caches.open(HOMES)).keys()).at(-1);
    return Response.redirect(last?.url ?? "/");
  }
  try {
    return isHome(url) ? (await recall(url)) ?? (await fetchHome(event)) : await fetch(event.request);
  } catch {
    return (await caches.match(offline)) ?? Response.error();
  }
}

addEventListener("install", (event) => {
  skipWaiting();
  event.waitUntil(caches.open(ASSETS).then((cache) => cache.addAll([offline, ...assets])));
});

addEventListener("activate", (event) => {
  const discard = (names) => Promise.all(names.filter((name) => name !== ASSETS).map((name) => caches.delete(name)));
  event.waitUntil(caches.keys().then(discard).then(() => clients.claim()));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = new URL(request.url);
  if (url.origin !== location.origin) return;
  // Only the admin takes a POST, and each changes the account (sign-in, sign-out) or the data.
  if (request.method === "POST") event.waitUntil(caches.delete(HOMES));
  if (request.method !== "GET" || url.pathname.startsWith("/admin/")) return;
  if (request.mode === "navigate") event.respondWith(navigate(event, url));
  else if (isHome(url)) event.respondWith(fetchHome(event));
  else if (assets.includes(url.pathname)) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((copy) => copy ?? fetch(request)));
  }
});
