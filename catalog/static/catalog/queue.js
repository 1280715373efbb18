// The queues for checking and screening, and a table's page. Each key presses the link or button that has it as `data-key`.
// The answer replaces the page's content, and keys that are pressed meanwhile wait their turn.

const main = document.getElementById("main");
const waitingKeys = [];

function warn(...content) {
  const toast = Object.assign(document.createElement("p"), { className: "warning" });
  toast.append(...content);
  document.querySelector(".toasts").replaceChildren(toast);
}

// As a page of its own, where an expired sign-in or a deleted paper is explained, with what was typed.
function sendPlainly(address, body) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: address });
  form.append(...[...body].map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
  document.body.appendChild(form).submit();
}

async function show(address, options) {
  const unsaved = !options && main.querySelector("[data-editor][data-is-changed]") && location.href;
  main.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(address, options);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!page.querySelector("[data-queue]") && options && [403, 404].includes(response.status)) return sendPlainly(address, options.body);
    if (!page.querySelector("[data-queue]") && response.ok) return location.assign(response.url);
    if (!page.querySelector("[data-queue]")) throw new Error(page.querySelector("h1")?.textContent);
    const scrolled = main.querySelector("h1").textContent === page.querySelector("h1").textContent && main.querySelector(".abstract")?.scrollTop;
    main.replaceChildren(...page.getElementById("main").childNodes);
    document.querySelector(".toasts").replaceChildren(...page.querySelector(".toasts").childNodes);
    document.title = page.title;
    history.replaceState(null, "", response.url);
    if (document.querySelector(".toasts .warning")) waitingKeys.length = 0; // they were meant for something else
    if (unsaved) warn("What you typed is not saved yet. ", Object.assign(document.createElement("a"), { href: unsaved, textContent: "Go back to it" }));
    restoreDrafts();
    reveal(scrolled);
    const field = main.querySelector("[aria-invalid]") ?? main.querySelector("[autofocus]");
    field ? field.focus() : main.focus({ preventScroll: true });
    if (field?.matches("textarea, [type=text]")) field.selectionStart = field.value.length;
    if (!response.ok) field?.form.setAttribute("data-is-changed", "yes");
  } catch (error) {
    waitingKeys.length = 0;
    main.querySelectorAll("[data-editor]").forEach(keepDraft);
    warn(`That did not go through (${error.message}). Try again, or reload the page.`);
  }
  main.removeAttribute("aria-busy");
  while (waitingKeys.length && !main.hasAttribute("aria-busy")) press(waitingKeys.shift());
}

// `scrolled` is how far the same paper's abstract was scrolled before.
function reveal(scrolled) {
  const abstract = main.querySelector(".abstract");
  if (abstract?.scrollHeight > abstract?.clientHeight) {
    abstract.scrollTop = scrolled || 0;
    main.querySelector(".in-focus")?.scrollIntoView({ block: "nearest" });
  }
  if (scrolled === false) scrollTo(0, 0);
  main.querySelector(".current")?.scrollIntoView({ block: "nearest" });
}

function press(key) {
  const offered = main.querySelectorAll(".selection-offer:not([hidden]) [data-key]");
  const others = main.querySelectorAll("[data-key]:not(.selection-offer *)");
  const isEditing = main.querySelector("[data-editor]");
  const control = [...offered, ...others].find((each) => each.dataset.key === key);
  if (control?.form?.elements.by_key) control.form.elements.by_key.value = "yes"; // however soon, it is no double click
  if (!isEditing) return control?.click();
  // What was typed right after the key that opens a form belongs in its first field.
  if (key !== "Escape") return document.execCommand("insertText", false, key);
  control.click();
}

function mayCancel(editor) {
  if (editor.dataset.isChanged && !confirm("Drop what you typed?")) return false;
  delete editor.dataset.isChanged;
  dropDraft(editor);
  return true;
}

if (main.querySelector("[data-queue]")) {
  main.tabIndex = -1;
  reveal(0);
  main.addEventListener("submit", (event) => {
    event.preventDefault();
    const address = event.submitter?.getAttribute("formaction") ?? event.target.getAttribute("action") ?? location.href;
    if (!main.hasAttribute("aria-busy")) show(address, { method: "POST", body: new FormData(event.target, event.submitter) });
  });
  main.addEventListener("input", ({ target }) => (target.form.dataset.isChanged = "yes"));
  main.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-key], a[data-moves]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!main.hasAttribute("aria-busy") && (link.dataset.key !== "Escape" || mayCancel(link.closest("form")))) show(link.href);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) return event.target.form?.requestSubmit();
    const isTyping = event.target.matches("input, textarea, select") && event.key !== "Escape";
    if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key.length > 1 && event.key !== "Escape") return;
    main.hasAttribute("aria-busy") ? waitingKeys.push(event.key) : press(event.key);
    if (document.activeElement !== event.target && document.activeElement.form) event.preventDefault(); // the key led into a field
  });
}
