// This browser's push subscription, and what the site has on it. Every page keeps its delay current.

import { chosenDelay } from "./delay.js";
import { get } from "./http.js";
import { startWorker } from "./remembered.js";
import { keep, recall } from "./storage.js";

const NONE = { watches: [], delay: 0 };
const SUBSCRIBE_TIMEOUT = 20_000;
const BLOCKED = "Notifications from this site are blocked. Allow them in the browser's site settings, then try again.";

/** What the site was last told, while it has any alert for this browser. */
const told = () => JSON.parse(recall("alerts") || "null");

/** Say what would make alerts work here, or nothing if they can. */
export function obstacle() {
  if (!isSecureContext) return "Alerts need a secure connection. Open this site at its https:// address.";
  if (navigator.serviceWorker && globalThis.PushManager && globalThis.Notification) {
    return Notification.permission === "denied" ? BLOCKED : "";
  }
  if (navigator.standalone === false) {
    return "On an iPhone or iPad, alerts need iOS 16.4 or later and this site on the Home Screen: tap Share, then Add to Home Screen, and open it from there.";
  }
  return "This browser cannot get alerts. Open the site in a current Chrome, Edge, Firefox or Safari, outside private browsing.";
}

async function call(route, options) {
  const reply = await get(`/site/alerts/${route}/`, options);
  if (reply?.ok) return JSON.parse(reply.text);
  const explains = reply?.headers.get("Content-Type")?.includes("json");
  throw new Error(explains ? JSON.parse(reply.text).detail : "The site cannot be reached. Try again shortly.");
}

// One after another, or an earlier delay could arrive last.
let queue = Promise.resolve();

function send(route, subscription, more) {
  const post = async () => {
    const known = told()?.subscription;
    const options = { method: "POST", headers: { "Content-Type": "application/json" } };
    if (known && known.endpoint !== subscription.endpoint) {
      await call("list", { ...options, body: JSON.stringify({ subscription, replaces: known }) });
    }
    const state = await call(route, { ...options, body: JSON.stringify({ subscription, delay: chosenDelay(), ...more }) });
    keep("alerts", state.watches.length ? JSON.stringify({ subscription, delay: state.delay }) : "");
    return state;
  };
  return (queue = queue.then(post, post));
}

async function existing() {
  const registration = await navigator.serviceWorker?.getRegistration().catch(() => null);
  return (await registration?.pushManager?.getSubscription().catch(() => null)) ?? null;
}

async function subscribeWith(key) {
  startWorker(null);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: key };
  return pushManager.subscribe(options).catch(async (error) => {
    if (error.name !== "InvalidStateError") throw error;
    await (await existing())?.unsubscribe(); // it was made with another key of the site's
    return pushManager.subscribe(options);
  });
}

async function subscribe() {
  // First of all, since Safari asks only while it is handling a tap.
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(obstacle() || "Alerts need your permission. Choose again, and allow notifications.");
  }
  const { key } = await call("key");
  const late = new Promise((done) => setTimeout(done, SUBSCRIBE_TIMEOUT));
  const subscription = await Promise.race([subscribeWith(key).catch(console.warn), late]);
  if (subscription) return subscription;
  throw new Error("This browser could not reach its push service. Leave private browsing, or turn on push messaging in its settings.");
}

export async function list() {
  const subscription = await existing();
  return subscription ? send("list", subscription) : NONE;
}

/** `target` is {league, kind, id}, and `level` is "all" or "result". */
export const watch = async (target, level) => send("watch", await subscribe(), { target, level });

/** End the alerts for one target, or with none for all. */
export async function end(target) {
  const subscription = (await existing()) ?? told()?.subscription;
  return subscription ? send("end", subscription, { target }) : NONE;
}

async function keepCurrent() {
  const known = told();
  const subscription = known && (await existing());
  if (subscription && (known.delay !== chosenDelay() || known.subscription.endpoint !== subscription.endpoint)) {
    await send("list", subscription).then(keepCurrent, console.warn);
  }
}

addEventListener("delaychange", keepCurrent);
addEventListener("online", keepCurrent);
keepCurrent();
