// Enough of the match to draw the console with no signal: the score, the clock and what comes next.
// The site's rules (matches/scoring/rules) are the truth, and do all the refusing.

import { cricket } from "./fold-cricket.js";

export const SIDES = ["home", "away"];
const OVERTIME = { soccer: 1 / 3, hockey: 1 / 4, basketball: 1 / 2, football: 1 };
const RULINGS = { postpone: "postponed", abandon: "cancelled", walkover: "final", result: "final" };

/** The plays that have not been undone, each as it was last corrected. */
function standing(entries) {
  const undone = new Set();
  for (const { id, action } of [...entries].reverse()) {
    if (action.kind === "undo" && !undone.has(id)) undone.add(action.target);
  }
  const plays = new Map();
  for (const entry of entries.filter(({ id, action }) => !undone.has(id) && action.kind !== "undo")) {
    const { kind, target, action } = entry.action;
    if (kind !== "correct") plays.set(entry.id, entry);
    else if (plays.has(target)) plays.set(target, { ...plays.get(target), action, correction: entry.id });
  }
  return [...plays.values()];
}

export function seconds(clock, now) {
  return clock.played + (clock.since ? Math.max(0, now - clock.since) / 1000 : 0);
}

const periods = {
  start(match, action, at) {
    periods.next_period(match, {}, at);
  },
  next_period(match, action, at) {
    const share = ++match.period > match.format.periods ? OVERTIME[match.sport] : 1;
    const before = match.clock ? match.clock.before + match.clock.minutes : 0;
    const minutes = action.minutes ?? Math.max(1, Math.round(match.format.minutes * share));
    if (match.sport !== "baseball") match.clock = { minutes, before, played: 0, since: at };
    match.inBreak = false;
  },
  clock(match, { running, seconds: played }, at) {
    match.clock = { ...match.clock, played: played ?? seconds(match.clock, at), since: running ? at : null };
  },
  end_period(match, action, at) {
    periods.clock(match, { running: false }, at);
    match.inBreak = true;
  },
  shootout(match, action, at) {
    periods.end_period(match, action, at);
    match.kicks = { home: 0, away: 0 };
  },
  kick(match, { side, scored }) {
    if (match.kicks) match.kicks[side] += scored;
  },
  score(match, { side, points = 1, player, assist, how }) {
    match.points[side] += points;
    if (how !== "own_goal") match.names[side].push(player, assist);
  },
  card: (match, { side, player }) => match.names[side].push(player),
  foul: (match, { side, player }) => match.names[side].push(player),
};

/** Each play also gets `when`, which is what `moment` says of the match just after it. */
export function fold(sport, format, entries, moment = () => "") {
  const match = {
    sport,
    format,
    status: "scheduled",
    period: 0,
    points: { home: 0, away: 0 },
    names: { home: [], away: [] },
    lineups: {},
    innings: [],
    owed: { home: 0, away: 0 },
    plays: [],
  };
  const rules = sport === "cricket" ? cricket : periods;
  for (const play of standing(entries)) {
    const { kind, ...fields } = play.action;
    if (kind === "start") Object.assign(match, { status: "live", began: true, format: { ...format, ...fields } });
    if (kind === "toss") match.toss = fields;
    if (kind === "lineup") match.lineups[fields.side] = fields.names;
    const at = Date.parse(play.at);
    const facing = match.innings.length ? { ...match.innings.at(-1), batters: { ...match.innings.at(-1).batters } } : null;
    if (match.status === "live") rules[kind]?.(match, fields, at);
    match.plays.push({ ...play, facing, when: match.status === "live" ? moment(match, play.action, at) : "" });
    if (kind === "final") match.status = "final";
    if (kind in RULINGS) match.status = RULINGS[kind];
  }
  return match;
}
