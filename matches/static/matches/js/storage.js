// The visitor's choices. Where storage is refused, as in some frames, they last for this page.

const unsaved = new Map();

export function recall(key, store = "localStorage") {
  try {
    return unsaved.get(key) ?? window[store].getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function keep(key, value, store = "localStorage") {
  try {
    window[store].setItem(key, value);
  } catch {
    unsaved.set(key, value);
  }
}
