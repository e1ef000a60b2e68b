// The header's control for the delay and "Hide scores", and the countdown of a page that is waiting.

import { hidesScores, secondsToWait, setHidesScores, stopWaiting } from "./covers.js";
import { delay, setDelay } from "./delay.js";

const control = document.getElementById("spoilers");
const [summary, form] = control.children;
const { seconds, hide, chosen } = form.elements;
const waiting = document.getElementById("waiting");
let timer;

function spoken(total) {
  const parts = [[Math.floor(total / 60), "min"], [total % 60, "s"]];
  return parts.filter(([count]) => count).flat().join(" ") || "None";
}

function showChosen() {
  chosen.value = seconds.ariaValueText = spoken(seconds.valueAsNumber);
}

function countDown() {
  clearTimeout(timer);
  waiting.hidden = !secondsToWait() || !document.querySelector(".reveal, .chip"); // some pages have no results
  if (!secondsToWait()) return;
  waiting.querySelector("b").textContent = spoken(secondsToWait());
  timer = setTimeout(countDown, 1000);
}

function showDelay() {
  seconds.value = delay;
  summary.querySelector("b").textContent = delay ? `${delay} s` : "";
  showChosen();
  countDown();
}

function showCovers() {
  hide.checked = hidesScores();
  countDown();
}

// Only where the slider is let go counts: passing zero on the way would show all that is held.
seconds.addEventListener("input", showChosen);
seconds.addEventListener("change", () => setDelay(seconds.value));
for (const step of form.querySelectorAll("button")) {
  step.addEventListener("click", () => {
    seconds.stepUp(step.value);
    setDelay(seconds.value);
  });
}
hide.addEventListener("change", () => setHidesScores(hide.checked));
waiting.querySelector("button").addEventListener("click", stopWaiting);
control.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  control.open = false;
  summary.focus();
});
document.addEventListener("click", ({ target }) => control.contains(target) || (control.open = false));
addEventListener("delaychange", showDelay);
addEventListener("covers", showCovers);
showDelay();
showCovers();
