// A table's page and a PDF's: what is marked comes into view, and the two sides stay put when queue.js replaces them.
{
  const places = new Map();
  const sides = () => document.querySelectorAll("#picture, #as-read");
  const nameOf = (side) => `${location.pathname} ${side.id} ${side.className}`;

  // Only its own frame scrolls, so that what the number was read as stays in view too.
  function revealIn(side) {
    const marked = side.querySelector(".outline, .marked");
    if (!marked) return;
    const [box, frame] = [marked.getBoundingClientRect(), side.getBoundingClientRect()];
    const bottom = side.scrollHeight > side.clientHeight ? Math.min(frame.bottom, Math.max(innerHeight, frame.top + 200)) : frame.bottom;
    const isBeside = box.right > frame.right || box.right < frame.left;
    if (isBeside) side.scrollLeft += Math.min(box.right - frame.right + 40, box.left - frame.left); // no further, for the rows' names
    if (box.bottom > bottom || box.top < frame.top) side.scrollTop += box.top - frame.top - Math.max(bottom - frame.top - box.height, 0) / 2;
  }

  function arrange() {
    for (const side of sides()) {
      side.scrollTo(...(places.get(nameOf(side)) ?? [side.scrollLeft, side.scrollTop]));
      revealIn(side);
    }
  }

  document.addEventListener("scroll", ({ target }) => target.id && places.set(nameOf(target), [target.scrollLeft, target.scrollTop]), true);
  new MutationObserver(() => {
    arrange();
    const field = document.querySelector("#correction:not(:has(.draft, .errorlist)) input[autofocus]");
    field?.select(); // so that typing replaces what was misread
  }).observe(document.getElementById("main"), { childList: true });
  arrange();
  if (!location.hash) document.getElementById("hit")?.scrollIntoView({ block: "center" });
}
