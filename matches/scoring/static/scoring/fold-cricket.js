// Cricket's part of the fold: the total, the over, the strike and the chase.

export const other = (side) => (side === "home" ? "away" : "home");
export const NOT_OUT = ["retired hurt", "retired not out", "replaced"];

const now = (match) => match.innings.at(-1);

export function total({ runs = 0, wides = 0, no_balls = 0, byes = 0, leg_byes = 0, penalties = 0 }) {
  return runs + wides + no_balls + byes + leg_byes + penalties;
}

export function bowled(innings) {
  return Math.max(innings.over, 0) * innings.perOver + Math.min(innings.inOver, innings.perOver);
}

/** The runs that would win the chase, or null if this innings is not one. */
export function needed(match) {
  if (match.innings.length % 2) return null;
  return (now(match).target ?? match.innings.at(-2).runs + 1) - now(match).runs;
}

export function closed(match) {
  const innings = now(match);
  return (needed(match) ?? 1) <= 0 || bowled(innings) >= innings.allowed || innings.fallen >= innings.wickets;
}

function begin(match, side) {
  const { overs, balls_per_over: perOver, players } = match.format;
  const superOver = match.innings.length >= 2;
  match.innings.push({
    side,
    perOver,
    allowed: perOver * (superOver ? 1 : overs),
    wickets: superOver ? 2 : players - 1,
    runs: match.owed[side],
    fallen: 0,
    out: [],
    batters: {},
    striker: 1,
    over: -1,
    inOver: 0,
    thisOver: [],
  });
  match.owed[side] = 0;
}

function dismiss(innings, place, how) {
  if (!NOT_OUT.includes(how)) innings.fallen = innings.out.push(innings.batters[place]);
  delete innings.batters[place];
}

export const cricket = {
  start(match) {
    const { side = "home", choice = "bat" } = match.toss ?? {};
    begin(match, choice === "bat" ? side : other(side));
  },
  innings(match) {
    begin(match, needed(match) === null ? other(now(match).side) : now(match).side);
  },
  batter(match, { player }) {
    now(match).batters[1 in now(match).batters ? 2 : 1] = player;
    match.names[now(match).side].push(player);
  },
  over(match, action) {
    const innings = now(match);
    if (innings.bowler) cricket.swap(match);
    Object.assign(innings, { over: innings.over + 1, inOver: 0, thisOver: [] });
    cricket.bowler(match, action);
  },
  bowler(match, { bowler }) {
    now(match).bowler = bowler;
    match.names[other(now(match).side)].push(bowler);
  },
  swap(match) {
    now(match).striker = 3 - now(match).striker;
  },
  ball(match, ball) {
    const innings = now(match);
    const { runs = 0, byes = 0, leg_byes = 0, wides = 0, no_balls = 0, wicket } = ball;
    innings.striker = ball.striker ?? innings.striker;
    innings.runs += total(ball);
    innings.inOver += !(wides || no_balls);
    innings.thisOver.push(ball);
    if (wicket) dismiss(innings, wicket.batter ?? innings.striker, wicket.how);
    if ((runs + byes + leg_byes + Math.max(wides - 1, 0)) % 2) cricket.swap(match);
  },
  leave(match, { batter, how }) {
    dismiss(now(match), batter, how);
  },
  all_out(match) {
    now(match).wickets = now(match).fallen;
  },
  penalty_runs(match, { side, runs = 5 }) {
    if (side === now(match).side) now(match).runs += runs;
    else if (needed(match) === null) match.owed[side] += runs;
    else match.innings.at(-2).runs += runs;
  },
  target(match, { runs, balls }) {
    Object.assign(now(match), { target: runs, allowed: balls });
  },
};
