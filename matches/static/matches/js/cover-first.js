// Not a module, because it must run before anything is drawn. covers.js takes over from it.

try {
  const page = document.documentElement;
  const waiting = parseInt(localStorage.getItem("delay"), 10) > 0;
  if (waiting || localStorage.getItem("hide-scores")) {
    page.toggleAttribute("data-covered", true);
    // A tab shows the first title, so the server's, which has the score, never reaches it.
    if (page.dataset.ownMatch) document.title = page.dataset.site;
  }
} catch {
  // Storage is refused, so nothing was chosen.
}
