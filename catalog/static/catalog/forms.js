// Conveniences for forms: names that complete themselves, and a grid that moves and warns like a spreadsheet.

const offeredNames = document.getElementById("offered-names");
let pendingNames = new AbortController();

async function offerNames({ target: field }) {
  if (!field.dataset?.names) return;
  // "action" stands for the last word of the form's action, as in "add tag".
  const kind = field.dataset.names === "action" ? field.form.elements.action.value.split(" ").pop() : field.dataset.names;
  const settled = "several" in field.dataset ? field.value.match(/^.*,\s*|/)[0] : "";
  field.setAttribute("list", offeredNames.id);
  field.autocomplete = "off";
  pendingNames.abort();
  pendingNames = new AbortController();
  try {
    const query = new URLSearchParams({ q: field.value.slice(settled.length) });
    const response = await fetch(`${offeredNames.dataset.address.replace("KIND", kind)}?${query}`, { signal: pendingNames.signal });
    offeredNames.replaceChildren(...(await response.json()).names.map((name) => new Option("", settled + name)));
  } catch {
    // Overtaken by the next key, or offline. The name can still be typed out.
  }
}
document.addEventListener("input", offerNames);
document.addEventListener("focusin", offerNames);

for (const grid of document.querySelectorAll("[data-grid]")) {
  let isSent = false;
  grid.addEventListener("input", ({ target }) => target.classList.toggle("changed", target.value !== grid.elements[`${target.name}-seen`].value));
  grid.addEventListener("submit", () => (isSent = true));
  addEventListener("beforeunload", (event) => !isSent && grid.querySelector(".changed, [aria-invalid]") && event.preventDefault());
  grid.addEventListener("keydown", (event) => {
    const cell = event.target.closest("td");
    if (!cell || event.key !== "Enter") return;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) return grid.requestSubmit();
    const row = event.shiftKey ? cell.parentElement.previousElementSibling : cell.parentElement.nextElementSibling;
    (row?.cells[cell.cellIndex].querySelector("[id]") ?? grid.querySelector("button")).focus();
  });
}

// Without scripts, such a link leads to the same form on a page of its own.
for (const link of document.querySelectorAll("[data-opens]")) {
  const dialog = document.getElementById(link.dataset.opens);
  link.addEventListener("click", (event) => {
    event.preventDefault();
    dialog.showModal();
  });
  dialog.querySelector("[data-closes]").addEventListener("click", (event) => {
    event.preventDefault();
    dialog.close();
  });
}

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = document.getElementById(button.dataset.copies);
  field.select();
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", () => navigator.clipboard.writeText(field.value).then(() => (button.textContent = "Copied")));
}

for (const button of document.querySelectorAll("[data-takes-a-while]")) {
  button.form.addEventListener("submit", () => Object.assign(button, { textContent: button.dataset.takesAWhile, disabled: true }));
}
