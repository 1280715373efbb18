// Keyboard shortcuts. parts/keys.html lists them.

const ROW = "main article.row, .evidence tbody tr, .results .ranking tbody tr";
const help = document.getElementById("keys");

function move(step) {
  const rows = [...document.querySelectorAll(ROW)].filter((row) => row.offsetParent);
  const row = rows[Math.max(rows.indexOf(document.activeElement.closest(ROW)) + step, 0)];
  (row?.querySelector("h2 a, .source a") ?? row?.querySelector("a"))?.focus({ preventScroll: true });
  row?.scrollIntoView({ block: "center" });
}

const shortcuts = {
  "/"() {
    const search = document.getElementById("q");
    search ? (search.focus(), search.select()) : location.assign(document.querySelector(".brand").href + "#q");
  },
  j: () => move(1),
  k: () => move(-1),
  x: () => document.activeElement.closest(ROW)?.querySelector("input[type=checkbox]")?.click(),
  c: () => document.querySelector("[data-compares]:has(:checked, [type=hidden])")?.requestSubmit(),
  "?": () => help.showModal(),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  const isTheQueues = document.querySelector("[data-queue]") && /\w/.test(event.key);
  if (isTyping || isTheQueues || help.open || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(shortcuts, event.key)) return;
  event.preventDefault();
  shortcuts[event.key]();
});

for (const button of document.querySelectorAll("[data-shows-keys]")) {
  button.hidden = false;
  button.addEventListener("click", () => help.showModal());
}
