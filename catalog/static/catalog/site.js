// Conveniences only: every page works without them.

for (const select of document.querySelectorAll("[data-submits]")) {
  select.addEventListener("change", () => select.form.requestSubmit());
}

for (const button of document.querySelectorAll("[data-confirms]")) {
  button.addEventListener("click", (event) => confirm(button.dataset.confirms) || event.preventDefault());
}

const narrow = matchMedia("(max-width: 52rem)");
for (const details of document.querySelectorAll("[data-folds-when-narrow]")) {
  // Choosing a filter loads the page anew, and the next one should be at hand.
  const fold = () => (details.open = !narrow.matches || sessionStorage.getItem("open filters") === location.pathname);
  details.querySelector("summary").addEventListener("click", () => sessionStorage.setItem("open filters", details.open ? "" : location.pathname));
  narrow.addEventListener("change", fold);
  fold();
}

// The menus above a list cover its first rows, so they close as menus do.
for (const menu of document.querySelectorAll(".uses details")) {
  document.addEventListener("pointerdown", ({ target }) => menu.contains(target) || (menu.open = false));
  menu.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  });
}

// Going back shows a page as the browser kept it, without the corrections made to its tables since.
addEventListener("pageshow", () => {
  if (!document.querySelector('a[href*="?cell="]') || document.querySelector("[data-queue]")) return;
  const [seen, tablesChangedAt] = [history.state?.tablesChangedAt, sessionStorage.getItem("tables changed at")];
  history.replaceState({ tablesChangedAt }, "");
  if (seen !== undefined && seen !== tablesChangedAt) location.reload();
});
