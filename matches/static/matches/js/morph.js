// Makes an element match a newer rendering of itself by changing only what differs, so that
// focus, scroll positions and whatever the visitor has opened or closed stay as they are.

const NOT_THE_SERVERS = new Set(["open", "data-broken"]);

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (NOT_THE_SERVERS.has(name) || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

const kind = (node) => `${node.nodeName}#${node.id ?? ""}.${node.classList?.[0] ?? ""}`;

function morphChildren(parent, fresh) {
  const spare = [...parent.childNodes];
  const children = [...fresh.childNodes].map((wanted) => {
    const index = spare.findIndex((node) => kind(node) === kind(wanted));
    return index < 0 ? wanted : morph(spare.splice(index, 1)[0], wanted);
  });
  for (const node of spare) node.remove();
  // Moving an element resets its scroll, so the white space around it gives way instead.
  let cursor = parent.firstChild;
  for (const child of children) {
    while (child instanceof Element && cursor && !(cursor instanceof Element)) {
      const text = cursor;
      cursor = cursor.nextSibling;
      text.remove();
    }
    if (child === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(child, cursor);
  }
}

export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (old instanceof Element) {
    copyAttributes(old, fresh);
    morphChildren(old, fresh);
  } else {
    old.nodeValue = fresh.nodeValue;
  }
  return old;
}
