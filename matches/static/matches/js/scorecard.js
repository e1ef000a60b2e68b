// Marks the figures below the scoreboard while they are of another score than the one above them.
// The server's half is `trails` in matches/templatetags/figures.py.

import { say } from "./indicator.js";

export function markTrailing({ home, away }) {
  const mark = document.querySelector("[data-tally]");
  if (!mark) return;
  const tally = [home, away].flatMap((side) => [side.points ?? 0, side.wickets ?? 0]);
  say(mark, tally.join() === mark.dataset.tally ? "" : mark.dataset.asOf);
}
