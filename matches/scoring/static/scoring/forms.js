// The form of each kind of action, for entering one and for correcting one.
// A form has a title and fields, and `read` turns their values into the action's.

import { NOT_OUT, other } from "./fold-cricket.js";
import { SIDES, seconds } from "./fold.js";
import { SCORES, capital, clockFace, overs } from "./words.js";

const HOW_OUT = ["bowled", "caught", "lbw", "run out", "stumped", "caught and bowled", "hit wicket", "obstructing the field", "hit the ball twice"];
const EXTRAS = {
  None: (runs) => ({ runs }),
  Wide: (runs) => ({ wides: runs + 1 }),
  "No-ball": (runs) => ({ no_balls: 1, runs }),
  Byes: (byes) => ({ byes }),
  "Leg byes": (leg_byes) => ({ leg_byes }),
  "No-ball, byes": (byes) => ({ no_balls: 1, byes }),
  "No-ball, leg byes": (leg_byes) => ({ no_balls: 1, leg_byes }),
};

const choice = (name, label, options, value) => ({ type: "choice", name, label, options, value });
const number = (name, label, value, min, max, required = true) => ({ type: "number", name, label, value, min, max, required });
const spelt = (texts) => texts.map((text) => [text, capital(text)]);

/** Those whom the scorer may mean: the line-up or else the squad, and anyone named so far. */
export function people({ match, info }, side) {
  const squad = (info[`${side}_squad`]?.players ?? []).map(({ name }) => name);
  const listed = match.sport === "cricket" ? match.lineups[side] ?? squad : [...(match.lineups[side] ?? []), ...squad];
  return [...new Set([...listed, ...match.names[side].filter(Boolean)])];
}

/** `context` holds the match, its static fragment, and for a correction the play that is corrected. */
export function formFor(action, context) {
  const { match, info, play } = context;
  const innings = play?.facing ?? match.innings.at(-1);
  const side = (label) => choice("side", label, SIDES.map((each) => [each, info[each].short_name]), action.side);
  const person = (name, label, of, { required = false, except = [], value = action[name] } = {}) => {
    const options = people(context, of).filter((each) => each === value || !except.includes(each));
    return { type: "name", name, label, options, value, required };
  };
  const batters = () => Object.entries(innings.batters).map(([place, name]) => [Number(place), name]);
  const bowler = (title) => ({ title, fields: [person("bowler", "Bowler", other(innings.side), { required: true, except: innings.perOver === 5 ? [] : [innings.bowler] })] });
  const incident = (title, fields) => ({ title, fields: [...fields, ...(play ? [side("Team")] : []), ...when(action, match)], read: readWhen });
  const forms = {
    final: () => ({ title: "End the match?", confirm: "End the match" }),
    postpone: () => ({ title: "Postpone the match?", confirm: "Postpone" }),
    abandon: () => ({ title: "Abandon the match?", confirm: "Abandon" }),
    all_out: () => ({ title: "Is the side all out?", confirm: "All out" }),
    innings: () => ({ title: "End the innings?", confirm: "End the innings" }),
    walkover: () => ({ title: "Walkover", fields: [side("Awarded to")] }),
    start: () => ({ title: "The match's length", fields: lengths({ ...match.format, ...action }) }),
    next_period: () => ({ title: "The period's length", fields: match.clock ? [number("minutes", "Minutes", action.minutes, 1, 90, false)] : [] }),
    lineup: () => ({
      title: `${info[action.side].short_name} line-up`,
      fields: [{ type: "lines", name: "names", label: "One name a line", value: action.names ?? people(context, action.side) }],
    }),
    clock: () => (play ? {} : clock(match, context.now)),
    score: () => incident(`${info[action.side].short_name}: score`, scoreFields(action, match, person)),
    card: () => incident(`${info[action.side].short_name}: card`, [choice("color", "Card", spelt(["yellow", "red"]), action.color ?? "yellow"), person("player", "Player", action.side)]),
    foul: () => incident(`${info[action.side].short_name}: penalty`, [number("minutes", "Minutes", action.minutes ?? 2, 1, 90), person("player", "Player", action.side)]),
    kick: () => ({ title: "Shoot-out", fields: [side("Taken by"), choice("scored", "Outcome", [[true, "Scored"], [false, "Missed"]], action.scored)] }),
    toss: () => ({ title: "The toss", fields: [side("Won by"), choice("choice", "Chose to", spelt(["bat", "bowl"]), action.choice)] }),
    batter: () => ({ title: "Who comes in?", fields: [person("player", "Batter", innings.side, { required: true, except: [...innings.out, ...Object.values(innings.batters)] })] }),
    over: () => bowler("Who bowls this over?"),
    bowler: () => bowler("Who finishes the over?"),
    ball: () => ball(action, batters(), person("fielder", "Fielder", other(innings.side), { value: action.wicket?.fielders?.[0] })),
    leave: () => ({
      title: "A batter leaves",
      fields: [choice("batter", "Who", batters(), action.batter), choice("how", "How", spelt([...NOT_OUT, "retired out", "timed out", "run out"]), action.how)],
    }),
    penalty_runs: () => ({ title: "Penalty runs", fields: [side("Awarded to"), number("runs", "Runs", action.runs ?? 5, 1, 99)] }),
    target: () => target(action, innings),
  };
  const { title = "", fields = [], confirm = "Save", read = (values) => values } = forms[action.kind]?.() ?? {};
  return { title, fields, confirm, read: (values) => ({ ...action, ...read(values) }) };
}

function lengths(format) {
  const fields = [
    number("periods", format.minutes ? "Periods" : "Innings", format.periods, 1, 12),
    number("minutes", "Minutes in each", format.minutes, 1, 90),
    number("overs", "Overs", format.overs, 1, 100),
    number("balls_per_over", "Balls an over", format.balls_per_over, 4, 10),
    number("players", "Players a side", format.players, 2, 20),
  ];
  return fields.filter(({ value }) => value);
}

function scoreFields(action, match, person) {
  const scorer = person("player", "Scorer", action.side);
  const values = Object.entries(SCORES[match.sport]).map(([points, name]) => [Number(points), name]);
  if (values.length > 1) return [choice("points", "Score", values, action.points ?? 1), scorer];
  const how = choice("how", "How", [["", "In play"], ["penalty", "Penalty"], ["own_goal", "Own goal"]], action.how ?? "");
  return [scorer, how, { ...person("assist", "Assist", action.side), rare: true }];
}

function when(action, match) {
  const period = number("period", match.clock ? "In period" : "In inning", action.period, 1, 99, false);
  const minute = number("minute", "In that period's minute", action.seconds === undefined ? undefined : Math.floor(action.seconds / 60) + 1, 1, 180, false);
  return (match.clock ? [period, minute] : [period]).map((field) => ({ ...field, rare: true }));
}

function readWhen({ minute, ...values }) {
  return { ...values, seconds: minute && (minute - 1) * 60 };
}

function clock(match, now) {
  const [shownMinutes, shownSeconds] = clockFace(match, seconds(match.clock, now)).split(":").map(Number);
  const read = (values) => {
    const shown = values.minutes * 60 + values.seconds;
    return { seconds: Math.max(0, match.sport === "soccer" ? shown - match.clock.before * 60 : match.clock.minutes * 60 - shown) };
  };
  return { title: "The clock should show", fields: [number("minutes", "Minutes", shownMinutes, 0, 180), number("seconds", "Seconds", shownSeconds, 0, 59)], read };
}

function target(action, { perOver, allowed }) {
  const [whole, part] = overs(action.balls ?? allowed, perOver).split(".").map(Number);
  return {
    title: "The revised target",
    fields: [
      number("runs", "Runs to win", action.runs, 1, 999),
      number("overs", "From overs", whole, 0, 100),
      number("part", "And balls", part, 0, perOver - 1),
      choice("method", "By", [["D/L", "Duckworth-Lewis"], ["", "Another rule"]], action.method ?? ""),
    ],
    read: (values) => ({ runs: values.runs, balls: values.overs * perOver + values.part, method: values.method }),
  };
}

function ball(action, batters, fielder) {
  const { runs = 0, wides = 0, no_balls = 0, byes = 0, leg_byes = 0, wicket } = action;
  const ran = runs + byes + leg_byes + Math.max(wides - 1, 0);
  const kinds = [no_balls && "no-ball", wides && "wide", byes && "byes", leg_byes && "leg byes"].filter(Boolean);
  const scoring = [
    choice("ran", "Runs, besides any one for a wide or no-ball", [0, 1, 2, 3, 4, 5, 6, 7].map((n) => [n, String(n)]), ran),
    choice("extra", "Extras", spelt(Object.keys(EXTRAS)), capital(kinds.join(", ") || "none")),
  ];
  const out = [
    choice("how", "How out", [...(wicket && !wicket.how ? [] : [["", "Not out"]]), ...spelt(HOW_OUT)], wicket ? wicket.how : ""),
    { ...choice("out", "Who is out", batters, wicket?.batter ?? action.striker ?? batters[0]?.[0]), onlyIf: ["how", ["run out", "obstructing the field"]] },
    { ...fielder, onlyIf: ["how", ["caught", "run out", "stumped"]] },
  ];
  const rare = [
    choice("striker", "Faced by", batters, action.striker),
    choice("all_run", "A four or six was", [[false, "A boundary"], [true, "All run"]], !!action.all_run),
    number("penalties", "Penalty runs", action.penalties, 0, 12, false),
  ];
  const withRuns = scoring.map((field) => ({ ...field, onlyIf: ["how", ["", "run out", "stumped", "hit wicket", "obstructing the field", "hit the ball twice"]] }));
  const read = ({ ran = 0, extra = "None", how, out: batter, fielder: name, ...rest }) => ({
    ...{ runs: 0, wides: 0, no_balls: 0, byes: 0, leg_byes: 0, ...EXTRAS[extra](ran), ...rest },
    wicket: how ? { how, batter, fielders: name ? [name, ...(wicket?.fielders?.slice(1) ?? [])] : [] } : undefined,
  });
  const fields = [...(wicket ? [...out.slice(0, -1), ...withRuns, out.at(-1)] : [...withRuns, ...out]), ...rare.map((field) => ({ ...field, rare: true, required: false }))];
  return { title: wicket ? "Wicket" : "Ball", fields, read };
}
