// A push changes a match's score in place. What follows from its start or its end must be fetched.

const SOON = 2_000;
const SPREAD = 3_000; // so that a team's fans do not all ask at the final whistle

export function onStatusChange(root, callback) {
  let timer;
  new MutationObserver((changes) => {
    if (changes.every(({ target, oldValue }) => target.dataset.status === oldValue)) return;
    clearTimeout(timer);
    timer = setTimeout(callback, SOON + Math.random() * SPREAD);
  }).observe(root, { subtree: true, attributeFilter: ["data-status"], attributeOldValue: true });
}
