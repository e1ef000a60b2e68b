// One WebSocket, kept open: it notices silence, reconnects with jitter, and applies patches.

import { patched } from "./patch.js";

const SILENCE = 25_000; // heartbeats come every 10 s
const CONNECTING = 5_000;
const LONGEST_PAUSE = 30_000;

export class Socket {
  #listener;
  #socket = null;
  #timer;
  #failures = 0;
  #topics = [];
  #subscribed = [];
  #states = new Map();

  /** The listener has `up()`, `down()`, `state(topic, version, state)` and `age(topic, seconds)`. */
  constructor(listener) {
    this.#listener = listener;
  }

  want(topics) {
    this.#topics = topics;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#subscribe();
  }

  open() {
    this.close();
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/`);
    this.#socket.onopen = () => this.#subscribe();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#fail();
    this.#failAfter(CONNECTING);
  }

  close() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.#subscribed = [];
    this.#states.clear();
  }

  #subscribe() {
    const changes = {
      unsubscribe: this.#subscribed.filter((topic) => !this.#topics.includes(topic)),
      subscribe: this.#topics.filter((topic) => !this.#subscribed.includes(topic)),
    };
    for (const [verb, topics] of Object.entries(changes)) {
      if (topics.length) this.#socket.send(JSON.stringify({ [verb]: topics }));
    }
    this.#subscribed = this.#topics;
  }

  #receive({ t: topic, v: version, s: snapshot, p: patch, hb: ages }) {
    this.#failAfter(SILENCE);
    this.#failures = 0;
    if (snapshot || patch) {
      this.#states.set(topic, snapshot ?? patched(this.#states.get(topic), patch));
      this.#listener.state(topic, version, this.#states.get(topic));
    }
    for (const [name, seconds] of Object.entries(ages ?? {})) this.#listener.age(name, seconds);
    this.#listener.up();
  }

  #failAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fail(), delay);
  }

  #fail() {
    this.close();
    // Thousands of pages lose their sockets together when a server restarts.
    const pause = Math.min(2_000 * 2 ** this.#failures++, LONGEST_PAUSE);
    this.#timer = setTimeout(() => this.open(), pause * (0.25 + 0.75 * Math.random()));
    this.#listener.down();
  }
}
