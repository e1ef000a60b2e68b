// Marks pictures that fail to load, so that a crest falls back to its monogram.

const check = (image) => image.toggleAttribute("data-broken", image.complete && !image.naturalWidth);

for (const type of ["load", "error"]) {
  document.addEventListener(type, ({ target }) => target instanceof HTMLImageElement && check(target), true);
}
for (const image of document.images) check(image);
