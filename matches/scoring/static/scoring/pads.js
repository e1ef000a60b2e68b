// The buttons that the match calls for now, as rows. Each says what it does:
// `tap` sends an action, `ask` opens its form, and `menu` offers more buttons.

import { closed, needed } from "./fold-cricket.js";
import { SIDES } from "./fold.js";
import { SCORES, capital, periodName } from "./words.js";

const tap = (label, kind, fields, style) => ({ label, style, tap: { kind, ...fields } });
const ask = (label, kind, fields, style) => ({ label, style, ask: { kind, ...fields } });
const ofSide = (button, side, teams) => ({ ...button, note: teams[side].short_name, style: `${button.style ?? ""} ${side}` });
const FINISH = ask("End the match", "final", {}, "main");

export function pad(match, teams) {
  const last = match.plays.at(-1);
  const { rows, more } = match.status === "live" ? inPlay(match, teams) : notInPlay(match);
  const lineups = SIDES.map((side) => ask(`${teams[side].short_name} line-up`, "lineup", { side }));
  const undo = { ...tap("Undo", "undo", { target: last?.id }), disabled: !last };
  return [...rows, [undo, { label: "More", menu: [...more, ...lineups] }]];
}

function notInPlay(match) {
  if (!["scheduled", "postponed"].includes(match.status)) return { rows: [], more: [] };
  const length = { ...match.format, walkover_score: undefined };
  const start = tap("Start the match", "start", length, "main");
  const first = match.sport === "cricket" && !match.toss ? ask("The toss", "toss", {}, "main") : start;
  const more = [
    first === start && ask("Start with another length", "start", length),
    match.status === "scheduled" && ask("Postponed", "postpone"),
    ask("Abandoned", "abandon"),
    ask("Walkover", "walkover"),
  ];
  return { rows: [[first]], more: more.filter(Boolean) };
}

function inPlay(match, teams) {
  const { rows, more } = ({ cricket, baseball }[match.sport] ?? timed)(match, teams);
  return { rows, more: [...more.filter(Boolean), ask("Abandoned", "abandon")] };
}

function timed(match, teams) {
  const { sport, clock, period, format } = match;
  const each = (make) => SIDES.map((side) => ofSide(make(side), side, teams));
  const goals = ["soccer", "hockey"].includes(sport);
  if (match.kicks) {
    const kicks = (label, scored, style) => each((side) => tap(label, "kick", { side, scored }, style));
    const finish = { ...FINISH, style: undefined, disabled: match.kicks.home === match.kicks.away };
    return { rows: [kicks("Scored", true, "main"), kicks("Missed", false), [finish]], more: [] };
  }
  const level = match.points.home === match.points.away;
  const late = SIDES.map((side) => ask(`Missed score: ${teams[side].short_name}`, "score", { side }));
  const shootout = goals && level && tap("Shoot-out", "shootout");
  const finish = !(sport === "basketball" && level) && FINISH;
  if (match.inBreak) {
    const due = period < format.periods || (sport === "soccer" && (period - format.periods) % 2 === 1);
    const next = tap(`Start ${periodName(match, period + 1)}`, "next_period", {}, due || !finish ? "main" : undefined);
    const rows = due ? [[next]] : [[level && next, shootout].filter(Boolean), [finish].filter(Boolean)];
    return { rows, more: [...late, (due || level) && ask("Start with another length", "next_period"), due && finish] };
  }
  const values = Object.keys(SCORES[sport]).map(Number);
  const score = (side, points) => tap(goals ? "Goal" : `+${points}`, "score", { side, points }, goals ? "main tall" : "main");
  const rows = values.map((points) => each((side) => score(side, points)));
  if (goals) rows.push(each((side) => (sport === "soccer" ? ask("Card", "card", { side }) : ask("Penalty", "foul", { side }))));
  rows.push([
    tap(clock.since ? "Stop clock" : "Start clock", "clock", { running: !clock.since }),
    tap(`End ${periodName(match, period)}`, "end_period"),
  ]);
  const cards = sport === "hockey" ? SIDES.map((side) => ask(`Card: ${teams[side].short_name}`, "card", { side })) : [];
  return { rows, more: [ask("Set the clock", "clock", { running: !!clock.since }), ...late, ...cards, shootout, finish] };
}

function baseball(match, teams) {
  const { period, points, format } = match;
  const side = period % 2 ? "away" : "home";
  const lead = points.home - points.away;
  const late = Math.ceil(period / 2) >= format.periods;
  const decided = late && (side === "away" ? lead > 0 : lead !== 0);
  const run = ofSide(tap("Run", "score", { side }, "main tall"), side, teams);
  const next = tap(capital(periodName(match, period + 1)), "next_period");
  return {
    rows: [[run], [decided ? { ...FINISH, style: undefined } : next]],
    more: [...SIDES.map((each) => ask(`Missed run: ${teams[each].short_name}`, "score", { side: each })), FINISH],
  };
}

function cricket(match) {
  const innings = match.innings.at(-1);
  const chase = needed(match);
  const { striker, bowler } = innings;
  const waiting = Object.keys(innings.batters).length < 2;
  const overDone = innings.inOver >= innings.perOver;
  const more = [
    ask("Penalty runs", "penalty_runs"),
    match.innings.length === 2 && ask("Revise the target", "target"),
    chase === null && !closed(match) && ask("End the innings early", "innings"),
    overDone && !waiting && ask("One more ball in this over", "ball", { striker, miscounted: true }),
  ];
  if (closed(match)) {
    const rows = chase === null ? [[tap("Start the next innings", "innings", {}, "main")]] : [[FINISH]];
    return { rows: chase === 1 ? [[tap("Super over", "innings")], ...rows] : rows, more };
  }
  if (waiting) {
    const label = bowler ? "Next batter" : 1 in innings.batters ? "Other opener" : "Opener on strike";
    return { rows: [[ask(label, "batter", {}, "main")]], more: [bowler && ask("Nobody left to bat", "all_out"), ...more] };
  }
  if (!bowler || overDone) return { rows: [[ask(bowler ? "Next over's bowler" : "Opening bowler", "over", {}, "main")]], more };
  const ball = (label, fields, style) => tap(label, "ball", { ...fields, striker }, style);
  const runs = (number) => ball(String(number), { runs: number }, "main figure");
  const extra = (label, from, make) => ({ label, menu: [from, 1, 2, 3, 4, 6].filter(Number.isInteger).flatMap(make) });
  const rows = [
    [0, 1, 2, 3].map(runs),
    [runs(4), runs(6), ask("Wicket", "ball", { striker, wicket: {} }, "danger"), tap("Swap strike", "swap")],
    [
      extra("Wide", 0, (n) => (n < 6 ? ball(n ? `Wide + ${n}` : "Wide", { wides: n + 1 }) : [])),
      extra("No-ball", 0, (n) => ball(n ? `No-ball + ${n}` : "No-ball", { no_balls: 1, runs: n })),
      extra("Bye", null, (n) => (n < 6 ? ball(`${n} bye${n > 1 ? "s" : ""}`, { byes: n }) : [])),
      extra("Leg bye", null, (n) => (n < 6 ? ball(`${n} leg bye${n > 1 ? "s" : ""}`, { leg_byes: n }) : [])),
    ],
  ];
  const rare = [
    ask("Any other ball", "ball", { striker }),
    ask("A batter retires", "leave"),
    ask("Change the bowler", "bowler"),
    innings.inOver > 0 && ask("End this over early", "over", { miscounted: true }),
  ];
  return { rows, more: [...rare, ...more] };
}
