// A push changes a match's score in place. What follows from its start or its end must be fetched.

const SOON = 2_000;
const SPREAD = 3_000; // so that a team's fans do not all ask at the final whistle

export function onStatusChange(root, callback) {
  const heard = new Map(); // under a delay, the page has an older status for a while
  let timer;
  root.addEventListener("scores", ({ target: list, detail: scores }) => {
    for (const { dataset } of list.querySelectorAll("[data-match]")) {
      const [key, status] = [`${list.dataset.league}/${dataset.match}`, scores[dataset.match]?.status];
      if (!status || status === (heard.get(key) ?? dataset.status)) continue;
      heard.set(key, status);
      clearTimeout(timer);
      timer = setTimeout(callback, SOON + Math.random() * SPREAD);
    }
  });
}
