// Keeps the page's topics up to date: by socket when it can, by polling when it cannot, and not
// at all while the tab has long been hidden. No watcher is given an older state than its last.

import { noteAge } from "./ages.js";
import { showMode } from "./indicator.js";
import { Poller } from "./poller.js";
import { Socket } from "./socket.js";

const HIDDEN_FOR = 120_000;
const BRIEFLY = 10_000;
const MOST_TOPICS = 64;

const addresses = new Map();
const watchers = new Map();
const versions = new Map();

const listener = {
  state(topic, version, state) {
    if (version < versions.get(topic)) return;
    versions.set(topic, version);
    watchers.get(topic)?.(state, version);
  },
  age: noteAge,
  up(refused) {
    if (refused.length) return poller.start(refused);
    poller.stop();
    showMode("live");
  },
  down() {
    poller.start();
    if (!navigator.onLine) showMode("offline");
  },
  reached: (server) => showMode(server ? "polling" : "offline"),
};
const socket = new Socket(listener);
const poller = new Poller(listener, addresses);
let started = false;
let hiddenAt = Date.now();
let sleepTimer;

function connect() {
  if (!started) return;
  showMode(navigator.onLine ? "connecting" : "offline");
  socket.open();
}

function sleep() {
  socket.close();
  poller.stop();
}

function onVisibility() {
  clearTimeout(sleepTimer);
  if (document.hidden) {
    hiddenAt = Date.now();
    sleepTimer = setTimeout(sleep, HIDDEN_FOR);
  } else if (Date.now() - hiddenAt > BRIEFLY) {
    connect(); // a phone may have killed the socket without a word
    dispatchEvent(new Event("wake"));
  }
}

export function watch(topic, pollUrl, watcher) {
  if (watchers.has(topic) || watchers.size >= MOST_TOPICS) return;
  watchers.set(topic, watcher);
  addresses.set(topic, pollUrl);
  socket.want([...watchers.keys()]);
  if (started) return;
  started = true;
  connect();
  if (document.hidden) onVisibility();
}

document.addEventListener("visibilitychange", onVisibility);
addEventListener("offline", connect);
addEventListener("online", () => {
  if (document.hidden) return;
  connect();
  dispatchEvent(new Event("wake"));
});
