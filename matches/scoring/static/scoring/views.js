// Draws the console: what is unsent, the score, the entries, and the buttons.

import { button, element, show } from "./dom.js";
import { bowled, closed, needed } from "./fold-cricket.js";
import { SIDES, seconds } from "./fold.js";
import { people } from "./forms.js";
import { pad } from "./pads.js";
import { capital, clockFace, count, describe, inningsScore, periodName, symbol } from "./words.js";

const RECENT = 30;
const STATUSES = { scheduled: "Not started", postponed: "Postponed", cancelled: "Abandoned", final: "Final" };

export function showStatus({ queue, held, match }, trouble, lasting) {
  const unsent = queue.length > 0 && `${count(queue.length, "tap")} not sent`;
  const why = trouble === "offline" ? "No signal" : trouble;
  const kept = unsent && (why || held) && (lasting ? "kept on this phone" : "keep this page open");
  const parts = [why, unsent, kept].filter(Boolean);
  document.getElementById("status").dataset.state = held || (trouble && trouble !== "offline") ? "stuck" : parts.length ? "waiting" : "sent";
  show("status", parts.join(" · ") || (match ? "All sent" : "Opening the match"));
}

export function showBoard({ match, info, confirmed, now }) {
  const sides = SIDES.map((side) => {
    const [score, note] = scoreOf(match, side, confirmed);
    return element("p", { class: "side" }, element("span", {}, info[side].name), element("small", {}, note), element("b", { id: `${side}-score` }, score));
  });
  const innings = match.status === "live" && match.innings.at(-1);
  show("board", sides, element("p", { id: "phase" }, phase(match, confirmed, now)), innings && crease(innings));
}

function scoreOf(match, side, confirmed) {
  if (confirmed && match.status === "final") {
    const { score, note, shootout } = confirmed[side];
    return [score, shootout ? `(${shootout})` : note];
  }
  if (!match.began) return [""];
  if (match.sport !== "cricket") return [String(match.points[side]), match.kicks && `(${match.kicks[side]})`];
  const latest = match.innings.slice(match.innings.length % 2 ? -1 : -2).find((innings) => innings.side === side);
  return latest ? inningsScore(latest) : [""];
}

function phase(match, confirmed, now) {
  if (match.status !== "live") return (match.status === "final" && confirmed?.detail) || STATUSES[match.status];
  if (match.sport === "cricket") return chase(match);
  if (match.kicks) return "Shoot-out";
  const name = periodName(match, match.period);
  if (!match.clock) return capital(name);
  if (match.inBreak) return `End of ${name}`;
  return `${capital(name)} · ${clockFace(match, seconds(match.clock, now))}${match.clock.since ? "" : " · stopped"}`;
}

function chase(match) {
  const [innings, runs] = [match.innings.at(-1), needed(match)];
  if (closed(match)) return runs === 1 ? "Scores level" : "Innings over";
  const left = innings.allowed - bowled(innings);
  return `${match.innings.length > 2 ? "Super over · " : ""}${runs === null ? `${count(left, "ball")} left` : `Need ${runs} from ${left}`}`;
}

function crease({ batters, striker, bowler, thisOver }) {
  const batter = (place) =>
    element("span", { id: place === striker ? "striker" : undefined }, batters[place] ?? "–", place === striker && element("i", { class: "sr" }, " (on strike)"));
  const balls = thisOver.map((ball) => element("b", {}, symbol(ball)));
  return element("div", { class: "crease" }, element("p", {}, batter(1), batter(2)), element("p", {}, element("span", {}, bowler ?? "–"), element("span", { class: "balls" }, balls)));
}

export function showEntries({ match, info }, queue, all) {
  const unsent = new Set(queue.map(({ id }) => id));
  const plays = [...match.plays].reverse();
  const rows = (all ? plays : plays.slice(0, RECENT)).map((play) => {
    const [label, note] = describe(play, match.sport, info);
    const row = button({ label, note, edit: play.id });
    row.prepend(element("time", {}, play.when), " ");
    if (unsent.has(play.id) || unsent.has(play.correction)) row.append(" ", element("em", {}, "Not sent"));
    return element("li", {}, row);
  });
  // An undo leaves no row of its own, and must not be the one thing that is unsent and unseen.
  const undos = queue.filter(({ action }) => action.kind === "undo").length;
  show(
    "entries",
    undos > 0 && element("p", {}, element("em", {}, `${count(undos, "undo")} not sent`)),
    rows.length ? element("ol", { "aria-label": "Entries, latest first. Tap one to correct it." }, rows) : element("p", { class: "empty" }, "Your taps are listed here. Tap one to correct it."),
    rows.length < plays.length && button({ label: "Show all", all: true }),
  );
}

export function showHeld({ match, info }, { held, queue }) {
  if (!held) return show("held");
  const said = (entry) => describe(entry, match.sport, info).filter(Boolean).join(": ");
  const buttons = [
    held.missed ? { label: queue.length > 1 ? "Send all mine" : "Send mine too", release: true } : { label: "Change it", rewrite: true },
    { label: "Discard it", discard: { all: false } },
    queue.length > 1 && { label: `Discard all ${queue.length}`, discard: { all: true } },
  ];
  show(
    "held",
    held.missed && element("p", {}, element("b", {}, "Someone else has entered: "), held.missed.map(said).join("; ")),
    element("p", {}, element("b", {}, held.missed ? "Your next tap: " : "Not accepted: "), said(queue[0])),
    held.refused && element("p", {}, held.refused),
    element("div", { class: "row" }, buttons.filter(Boolean).map(button)),
  );
}

/** A score is sent at once, and named afterwards if the scorer has time. */
export function showPrompt(context) {
  const { id, action } = context.match.plays.at(-1) ?? {};
  if (action?.kind !== "score" || action.player || action.how) return show("prompt");
  const named = people(context, action.side).map((player) => ({ label: player, tap: { kind: "correct", target: id, action: { ...action, player } } }));
  const choices = [...named, { label: named.length ? "Other" : "Add a name", edit: id }];
  show("prompt", element("h2", {}, "Who scored?"), element("div", { class: "chips" }, choices.map((each) => button({ ...each, style: "chip" }))));
}

export function showPad({ match, info }) {
  show("pad", pad(match, info).filter((row) => row.length).map((row) => element("div", { class: "row" }, row.map(button))));
}
