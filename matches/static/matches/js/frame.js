// Draws what admins have set into a page: the site's name and logo, its leagues and their notices.

const { ownLeague, ownMatch } = document.documentElement.dataset;
let site = null;

function create(tag, attributes, text) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function showBrand() {
  const shown = document.documentElement.dataset;
  if (document.title.endsWith(shown.site)) document.title = document.title.slice(0, -shown.site.length) + site.name;
  shown.site = site.name;
  for (const name of document.querySelectorAll("[data-site-name]")) name.textContent = site.name;
  for (const [selector, attribute, address] of [["[data-site-logo]", "src", site.logo], ["link[rel=icon]", "href", site.favicon]]) {
    const element = document.querySelector(selector);
    if (element && element.getAttribute(attribute) !== address) element.setAttribute(attribute, address);
  }
}

function showLeagues(root) {
  for (const list of root.querySelectorAll("[data-league]")) {
    if (!isShown(list.dataset.league)) list.remove();
  }
  const nav = root.getElementById("leagues");
  if (nav) showLinks(nav);
}

function showLinks(nav) {
  const links = [...nav.querySelectorAll("[data-tab]")];
  for (const link of links) if (!isShown(link.dataset.tab)) link.remove();
  const everyLeague = nav.querySelector(".all-leagues .card") ?? nav.querySelector(".row");
  for (const { slug, name } of site.leagues) {
    const its = links.filter((link) => link.dataset.tab === slug);
    for (const link of its) if (link.textContent !== name) link.textContent = name;
    if (links.length && !its.length) everyLeague?.append(create("a", { href: `/${slug}/`, "data-tab": slug }, name));
  }
}

/** A league's pages show its notices and their match's. Any other shows those of every league. */
function noticesHere() {
  return site.leagues.flatMap(({ slug, name, notices }) => {
    if (ownLeague && slug !== ownLeague) return [];
    const here = notices.filter(({ match }) => !match || match === ownMatch);
    return here.map(({ text }) => (ownLeague ? text : `${name}: ${text}`));
  });
}

function showNotices(root) {
  const place = root.getElementById("notices");
  if (!place) return;
  const [shown, wanted] = [[...place.querySelectorAll(".notice:not([data-delayed])")], noticesHere()];
  if (JSON.stringify(shown.map((notice) => notice.textContent)) === JSON.stringify(wanted)) return;
  for (const notice of shown) notice.remove();
  const delay = place.querySelector("[data-delayed]");
  for (const text of wanted) place.insertBefore(create("p", { class: "notice" }, text), delay);
}

function showGone(root) {
  const main = root.getElementById("main");
  if (!main || main.hidden) return;
  main.hidden = true;
  const message = root.getElementById("if-gone")?.content.cloneNode(true);
  if (!message) return;
  root.title = `${message.querySelector("h1")?.textContent ?? ""} | ${site.name}`; // it may hold a score
  main.after(message);
}

export const isShown = (slug) => !site || site.leagues.some((league) => league.slug === slug);
export const hasGone = () => Boolean(ownLeague) && !isShown(ownLeague);

/** Fetched HTML may be older than what has been pushed, so it passes through here too. */
export function showSite(root) {
  if (!site) return;
  showLeagues(root);
  showNotices(root);
  // Only a reload brings a league's page back, since it has stopped following its scores.
  if (hasGone() || document.getElementById("main").hidden) showGone(root);
}

export function setSite(state) {
  site = state;
  showBrand();
  showSite(document);
}
