// Reloads an error page once the site answers again.

import { get } from "./http.js";

const wait = Number(document.getElementById("main").dataset.retryAfter) * 1000;

async function retry() {
  const reply = await get(location.href, { cache: "no-store" });
  if (reply && reply.status < 500) location.reload();
  else later();
}

const later = () => setTimeout(retry, wait * (1 + Math.random() / 2));

later();
