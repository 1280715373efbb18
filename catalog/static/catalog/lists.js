// Conveniences for lists: facets that are searched while you type, and a selection that outlasts the page.

for (const form of document.querySelectorAll("[data-finds]")) {
  const facet = form.closest(".facet");
  let pending = new AbortController();
  form.addEventListener("input", async () => {
    pending.abort();
    pending = new AbortController();
    try {
      const response = await fetch(`?${new URLSearchParams(new FormData(form))}`, { signal: pending.signal });
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      const values = page.querySelector(`#${CSS.escape(facet.id)} .values`);
      if (values) facet.querySelector(".values").replaceWith(values);
    } catch {
      // Overtaken by the next key, or offline. Enter still sends the form.
    }
  });
}

// What is too long for a search is an abstract, perhaps an unpublished one, so it stays out of the address and history.
for (const box of document.querySelectorAll("[data-takes-abstracts]")) {
  addEventListener("pageshow", ({ persisted }) => persisted && box.form.reset()); // going back shows that page's search
  box.form.addEventListener("submit", (event) => {
    if (box.value.trim().length <= 300) return;
    event.preventDefault();
    const form = Object.assign(document.createElement("form"), { method: "post", action: box.dataset.takesAbstracts, hidden: true });
    form.append(Object.assign(document.createElement("input"), { name: "text", value: box.value }));
    document.body.appendChild(form).submit();
  });
}

function keepSelection(form) {
  const boxes = [...form.querySelectorAll("input[type=checkbox]")];
  const stored = () => new Set(JSON.parse(sessionStorage.getItem("selected papers") ?? "[]"));

  function show(selected) {
    sessionStorage.setItem("selected papers", JSON.stringify([...selected]));
    for (const box of boxes) box.checked = selected.has(box.value);
    for (const input of form.querySelectorAll("input[type=hidden]")) input.remove();
    const elsewhere = [...selected].filter((value) => !boxes.some((box) => box.value === value));
    form.prepend(...elsewhere.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: "paper", value })));
    form.querySelector(".selected button").textContent = `Compare the ${selected.size} selected`;
  }

  form.addEventListener("change", ({ target }) => {
    const selected = stored();
    target.checked ? selected.add(target.value) : selected.delete(target.value);
    show(selected);
  });
  form.addEventListener("reset", () => show(new Set()));
  addEventListener("pageshow", () => show(stored()));
  show(stored());
}

document.querySelectorAll("[data-compares]").forEach(keepSelection);

// Where the years do not all fit, the latest matter most.
for (const box of document.querySelectorAll("#by-year .scrolls")) box.scrollLeft = box.scrollWidth;
