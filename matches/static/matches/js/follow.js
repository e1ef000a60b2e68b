// Stars. They live in this browser alone, so pages stay the same for everyone.

import { keep, recall } from "./storage.js";

const followed = () => new Set(recall("following").split(" ").filter(Boolean));

export function markFollowed(root = document) {
  const teams = followed();
  for (const star of root.querySelectorAll("[data-follow]")) {
    star.setAttribute("aria-pressed", teams.has(star.dataset.follow));
  }
  for (const match of root.querySelectorAll("[data-teams]")) {
    match.toggleAttribute("data-followed", match.dataset.teams.split(" ").some((team) => teams.has(team)));
  }
}

document.addEventListener("click", ({ target }) => {
  const team = target.closest("[data-follow]")?.dataset.follow;
  if (!team) return;
  const teams = followed();
  if (!teams.delete(team)) teams.add(team);
  keep("following", [...teams].join(" "));
  markFollowed();
});
addEventListener("storage", () => markFollowed());
markFollowed();
