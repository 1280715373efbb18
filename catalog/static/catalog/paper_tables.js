// A table's page and a PDF's: what is marked comes into view, the arrow keys move in the table, and the two sides and
// the focus stay put when queue.js replaces them.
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

  const controlsOf = (row) => [...(row?.querySelectorAll("a, button") ?? [])];
  const middleOf = (control) => control.getBoundingClientRect().left + control.offsetWidth / 2;
  const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
  let focused = null;

  function neighbourOf(control, down, across) {
    const row = control.closest("tr");
    if (across) return controlsOf(row)[controlsOf(row).indexOf(control) + across];
    const rows = [...row.closest("table").rows].filter((each) => controlsOf(each).length);
    const distance = (other) => Math.abs(middleOf(other) - middleOf(control));
    return controlsOf(rows[rows.indexOf(row) + down]).sort((a, b) => distance(a) - distance(b))[0];
  }

  // Tab alone would take hundreds of presses to reach the last row.
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (!STEPS[key] || event.altKey || event.metaKey || event.ctrlKey || event.shiftKey) return;
    const isAtStart = target.matches("body, #main") && key === "ArrowRight";
    const next = isAtStart ? document.querySelector("#as-read .marked a") ?? document.querySelector("#as-read a") : target.matches("#as-read :is(a, button)") && neighbourOf(target, ...STEPS[key]);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  document.addEventListener("focusin", ({ target }) => {
    const row = target.closest("#as-read tr");
    if (!row) return;
    const selector = `#as-read ${row.parentElement.localName} tr:nth-child(${row.sectionRowIndex + 1})`;
    focused = { table: location.pathname, row: selector, at: controlsOf(row).indexOf(target) };
  });

  function restoreFocus() {
    if (focused?.table !== location.pathname || document.activeElement.form) return;
    const controls = controlsOf(document.querySelector(focused.row));
    (controls[focused.at] ?? controls.at(-1))?.focus({ preventScroll: true });
  }

  document.addEventListener("submit", () => sessionStorage.setItem("tables changed at", Date.now())); // for site.js
  document.addEventListener("scroll", ({ target }) => target.id && places.set(nameOf(target), [target.scrollLeft, target.scrollTop]), true);
  new MutationObserver(() => {
    arrange();
    restoreFocus();
    const field = document.querySelector("#correction:not(:has(.draft, .errorlist)) input[autofocus]");
    field?.select(); // so that typing replaces what was misread
  }).observe(document.getElementById("main"), { childList: true });
  arrange();
  if (!location.hash) document.getElementById("hit")?.scrollIntoView({ block: "center" });
}
