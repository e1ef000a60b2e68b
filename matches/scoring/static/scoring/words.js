// The match and its actions in a scorer's words.

import { bowled, total } from "./fold-cricket.js";
import { seconds } from "./fold.js";

export const SCORES = {
  soccer: { 1: "Goal" },
  hockey: { 1: "Goal" },
  basketball: { 1: "Free throw", 2: "Basket", 3: "Three" },
  football: { 6: "Touchdown", 3: "Field goal", 2: "Two points", 1: "Extra point" },
  baseball: { 1: "Run", 2: "Two runs", 3: "Three runs", 4: "Grand slam" },
};
const EXTRAS = { wides: ["Wide", "wd"], no_balls: ["No-ball", "nb"], byes: ["Bye", "b"], leg_byes: ["Leg bye", "lb"] };
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const minutes = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;
export const overs = (balls, perOver) => `${Math.floor(balls / perOver)}.${balls % perOver}`;
const ordinal = (number) => number + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

export function periodName({ sport, format }, period) {
  if (sport === "baseball") return `${period % 2 ? "top" : "bottom"} of the ${ordinal(Math.ceil(period / 2))}`;
  const extra = period - format.periods;
  if (extra > 0) return sport === "soccer" ? `extra time ${extra}` : extra > 1 ? `overtime ${extra}` : "overtime";
  return `${ordinal(period)} ${{ 2: "half", 4: "quarter" }[format.periods] ?? "period"}`;
}

export function clockFace({ sport, clock }, played) {
  return minutes(sport === "soccer" ? clock.before * 60 + played : Math.max(0, clock.minutes * 60 - Math.floor(played)));
}

/** When a play happened, for the list of entries. */
export function moment(match, action, at) {
  const innings = match.innings.at(-1);
  if (innings) return action.kind === "ball" ? `${innings.over}.${innings.inOver + !!(action.wides || action.no_balls)}` : "";
  if (!match.clock || match.kicks) return "";
  if (action.period && action.period !== match.period) return `P${action.period}`;
  return clockFace(match, action.seconds ?? seconds(match.clock, at));
}

export function inningsScore(innings) {
  return [`${innings.runs}/${innings.fallen}`, `${overs(bowled(innings), innings.perOver)} ov`];
}

export function symbol(ball) {
  const extra = Object.keys(EXTRAS).find((name) => ball[name]);
  return ball.wicket ? "W" : `${total(ball)}${extra ? EXTRAS[extra][1] : ""}`;
}

function ball(action, facing) {
  const extras = Object.keys(EXTRAS).filter((name) => action[name]).map((name) => EXTRAS[name][0]);
  const runs = total(action) ? count(total(action), "run") : action.wicket ? "" : "No run";
  const striker = action.striker ?? facing?.striker;
  const who = facing?.batters[action.wicket?.batter ?? striker];
  return [[action.wicket && `Wicket, ${action.wicket.how}`, ...extras, runs].filter(Boolean).join(", "), who];
}

/** Give what happened, and who it happened to. */
export function describe({ action, facing }, sport, teams) {
  const team = teams[action.side]?.short_name;
  const who = [action.player, team].filter(Boolean).join(", ");
  const how = { penalty: "Penalty goal", own_goal: "Own goal" }[action.how];
  const words = {
    lineup: () => ["Line-up", team],
    start: () => ["Start"],
    final: () => ["End of the match"],
    postpone: () => ["Postponed"],
    abandon: () => ["Abandoned"],
    walkover: () => ["Walkover", `to ${team}`],
    result: () => [`Result ${action.home.points}-${action.away.points}`],
    end_period: () => ["End of the period"],
    next_period: () => [sport === "baseball" ? "Sides change" : "Start of the period"],
    clock: () => [`Clock ${action.seconds === undefined ? (action.running ? "started" : "stopped") : "set"}`],
    score: () => [how ?? SCORES[sport]?.[action.points ?? 1], who],
    card: () => [`${capital(action.color)} card`, who],
    foul: () => [`Penalty, ${action.minutes ?? 2} min`, who],
    shootout: () => ["Shoot-out"],
    kick: () => [action.scored ? "Scored" : "Missed", team],
    toss: () => ["Toss", `${team} chose to ${action.choice}`],
    batter: () => ["New batter", action.player],
    over: () => ["New over", action.bowler],
    bowler: () => ["Change of bowler", action.bowler],
    swap: () => ["Strike swapped"],
    ball: () => ball(action, facing),
    leave: () => [capital(action.how), facing?.batters[action.batter]],
    penalty_runs: () => [count(action.runs ?? 5, "penalty run"), `to ${team}`],
    all_out: () => ["All out"],
    innings: () => ["New innings"],
    target: () => [`Target ${action.runs}`, `from ${count(action.balls, "ball")}`],
    undo: () => ["Undo"],
    correct: () => ["Correction", describe({ action: action.action }, sport, teams).filter(Boolean).join(", ")],
  };
  return words[action.kind]?.() ?? [action.kind];
}
