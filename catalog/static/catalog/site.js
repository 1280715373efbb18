// Conveniences only: every page works without them.

for (const select of document.querySelectorAll("[data-submits]")) {
  select.addEventListener("change", () => select.form.requestSubmit());
}

for (const button of document.querySelectorAll("[data-confirms]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirms) || event.preventDefault());
}

const narrow = matchMedia("(max-width: 52rem)");
for (const details of document.querySelectorAll("[data-folds-when-narrow]")) {
  const fold = () => (details.open = !narrow.matches);
  narrow.addEventListener("change", fold);
  fold();
}
