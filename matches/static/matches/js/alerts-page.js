// The list of this browser's alerts.

import { end, list, obstacle, watch } from "./alerts.js";

const byId = (id) => document.getElementById(id);

function row({ league, kind, id, level, name, league_name, url }) {
  const item = byId("watch").content.firstElementChild.cloneNode(true);
  const [link, note, choice, button] = item.querySelectorAll("a, small, select, button");
  const target = { league, kind, id };
  Object.assign(link, { href: url, textContent: name });
  note.textContent = `${kind === "team" ? "Team" : "Match"} · ${league_name}`;
  Object.assign(choice, { value: level, ariaLabel: `Alerts for ${name}` });
  button.ariaLabel = `End alerts for ${name}`;
  choice.addEventListener("change", () =>
    watch(target, choice.value).then(
      () => ((level = choice.value), explain(obstacle())),
      (error) => ((choice.value = level), explain(error.message)),
    ),
  );
  button.addEventListener("click", () => follow(end(target)));
  return item;
}

function explain(problem) {
  Object.assign(byId("problem"), { textContent: problem, hidden: !problem });
}

async function follow(request) {
  try {
    const { watches, delay } = await request;
    byId("watches").replaceChildren(...watches.map(row));
    byId("watches").hidden = byId("end-all").hidden = watches.length === 0;
    byId("none").hidden = watches.length > 0;
    byId("alert-delay").textContent = delay ? ` They wait for your delay of ${delay} s.` : "";
    explain(obstacle());
  } catch (error) {
    explain(error.message);
  }
}

byId("end-all").addEventListener("click", () => follow(end()));
addEventListener("delaychange", () => follow(list()));
follow(list());
