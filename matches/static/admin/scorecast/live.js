// Keeps #live up to date, for as long as the server gives it a data-every in seconds.

import { Idiomorph } from "../../matches/js/vendor/idiomorph.js";

const live = document.getElementById("live");
const halted = document.getElementById("halted");

async function update() {
  const options = { headers: { "X-Live": "1" }, redirect: "error", signal: AbortSignal.timeout(10_000) };
  const reply = await fetch(location.href, options);
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("live");
  if (!fresh) throw new Error(`The site answered ${reply.status}`);
  Idiomorph.morph(live, fresh);
}

while (live.dataset.every) {
  await new Promise((resolve) => setTimeout(resolve, live.dataset.every * 1000));
  if (!document.hidden) halted.hidden = await update().then(() => true, () => false);
}
