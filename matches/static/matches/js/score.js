// Binds a match's state, and draws attention to a score that it changes.

import { bind } from "./bind.js";
import { isCovered } from "./covers.js";

const FLASH = { backgroundColor: ["var(--flash)", "var(--flash)", "transparent"] };

function announce(match) {
  const sides = [...match.querySelectorAll("[data-side]:not(.chip *)")].map((side) =>
    [...side.querySelectorAll("[data-name], .name, .score > *")].map((part) => part.textContent).join(" ").trim(),
  );
  if (sides.length) document.getElementById("announcer").textContent = sides.join(", ");
}

export function showScore(match, state) {
  const scores = [...match.querySelectorAll(".score > *")];
  const before = scores.map((score) => score.textContent);
  bind(match, state);
  const changed = scores.filter((score, index) => score.textContent !== before[index]);
  if (!changed.length || match.ownerDocument !== document || isCovered(match)) return;
  for (const score of changed) score.animate(FLASH, 1800);
  announce(match);
}

addEventListener("reveal", ({ target }) => announce(target));
