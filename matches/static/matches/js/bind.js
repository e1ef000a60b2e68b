// Puts a state into the page. The attributes come from matches/templatetags/binding.py.

function lookup(state, path) {
  const step = (value, key) => (typeof value === "string" ? value.split(/\s+/) : value)?.[key];
  const value = path.split(".").reduce(step, state);
  return value === undefined || value === false ? "" : String(value);
}

export function bind(root, state) {
  for (const element of root.querySelectorAll("[data-text]")) {
    const text = lookup(state, element.dataset.text);
    if (element.textContent !== text) element.textContent = text;
  }
  for (const element of [root, ...root.querySelectorAll("[data-bind]")]) {
    for (const [, name, path] of element.dataset.bind?.matchAll(/(\S+):(\S+)/g) ?? []) {
      const value = lookup(state, path);
      if (value) element.setAttribute(name, value);
      else element.removeAttribute(name);
    }
  }
}
