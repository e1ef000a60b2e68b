// The scorer's console. Its address ends in #league/match/token.

import { element, show } from "./dom.js";
import { fold } from "./fold.js";
import { formFor } from "./forms.js";
import { Outbox } from "./outbox.js";
import { close, openForm, openMenu } from "./sheet.js";
import { Store } from "./store.js";
import * as views from "./views.js";
import { describe, moment } from "./words.js";

const [, league, id, token] = location.hash.match(/^#([a-z0-9-]+)\/(\d+)\/([\w-]+)/) ?? [];
const store = new Store(`${league}/${id}`, draw);
const outbox = new Outbox(`/api/v1/leagues/${league}/matches/${id}/actions/`, token, store);
let context = null;
let allEntries = false;

function draw() {
  const { state } = store;
  views.showStatus(state, outbox.trouble, store.lasting);
  if (!state.match?.static) return;
  const { static: info, format, volatile } = state.match;
  const match = fold(info.sport, format, [...state.log, ...state.queue], moment);
  const confirmed = !state.queue.length && volatile.status === match.status ? volatile : null;
  context = { match, info, confirmed, get now() { return outbox.now(); } };
  document.title = `Scoring ${info.home.short_name} v ${info.away.short_name}`;
  views.showBoard(context);
  views.showEntries(context, state.queue, allEntries);
  views.showHeld(context, state);
  views.showPrompt(context);
  views.showPad(context);
}

function send(action) {
  close();
  outbox.add(action);
  navigator.vibrate?.(15);
  navigator.wakeLock?.request().catch(() => {}); // refused on a low battery
}

function edit(play, save, extra) {
  const form = formFor(play.action, { ...context, play });
  const title = describe(play, context.match.sport, context.info).filter(Boolean).join(": ");
  openForm({ ...form, title, confirm: form.fields.length > 0 && "Save" }, save, extra);
}

const playCalled = (target) => context.match.plays.find((play) => play.id === target);

const intents = {
  tap: send,
  close,
  ask: (action) => openForm(formFor(action, context), send),
  menu(items, label) {
    const page = element("a", { href: `/${league}/matches/${id}/`, target: "_blank" }, "The public page, to share");
    openMenu(label, items, label === "More" && page);
  },
  edit(target) {
    const remove = { label: "Remove", style: "danger", tap: { kind: "undo", target } };
    edit(playCalled(target), (action) => send({ kind: "correct", target, action }), [remove]);
  },
  all: () => draw((allEntries = true)),
  release: () => outbox.release(),
  rewrite() {
    const [{ id: first, action }] = store.state.queue;
    const corrects = action.kind === "correct";
    const play = { ...playCalled(corrects ? action.target : first), action: corrects ? action.action : action };
    edit(play, (changed) => outbox.rewrite(corrects ? { ...action, action: changed } : changed));
  },
  discard(which) {
    const question = { title: "Discard every tap that is not sent?", fields: [], confirm: "Discard", read: () => which };
    if (which.all) openForm(question, () => outbox.discard(which));
    else outbox.discard(which);
  },
};

addEventListener("click", ({ target }) => {
  const pressed = target.closest("[data-intent]");
  const [name, value] = Object.entries(JSON.parse(pressed?.dataset.intent ?? "{}"))[0] ?? [];
  intents[name]?.(value, pressed.textContent);
});
addEventListener("hashchange", () => location.reload());

if (token) {
  draw();
  outbox.run();
  setInterval(() => context && views.showBoard(context), 250);
  navigator.serviceWorker?.register("sw.js").catch(console.warn);
} else {
  show("entries", element("p", { class: "empty" }, "This link is incomplete. Ask the league for a scorer's link."));
}
