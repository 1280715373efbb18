// What is typed and not yet sent stays in this tab, and comes back with its form.
// That goes for each form with a text area, and for those with `data-draft`, whose value can name the draft.
const DRAFT_FORMS = "form[method=post]:is([data-draft], :has(textarea)):not([data-no-draft])";
const DRAFT_PREFIX = `draft of ${document.body.dataset.user} `;

const draftKey = (form) => DRAFT_PREFIX + (form.dataset.draft || (form.getAttribute("action") ?? location.pathname + location.search).split("#")[0]);
const isTicked = (field) => field.matches("[type=checkbox], [type=radio]");
const draftFields = (form) => [...form.querySelectorAll(":is(input, textarea, select)[name]")].filter(({ type, name }) => type !== "hidden" || /seen$|^near$/.test(name));
const draftName = (field) => (isTicked(field) ? `${field.name}=${field.value}` : field.name);
const storedDraft = (form) => JSON.parse(sessionStorage.getItem(draftKey(form))) ?? {};

function isEdited(field) {
  if (field.type === "hidden") return false;
  if (field.options) return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), 0);
  return isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// Forms can share a key, as all grids do, so each replaces only its own fields.
function storeDraft(form, fields) {
  const draft = storedDraft(form);
  for (const field of draftFields(form)) delete draft[draftName(field)];
  for (const field of fields) draft[draftName(field)] = isTicked(field) ? field.checked : field.value;
  Object.keys(draft).length ? sessionStorage.setItem(draftKey(form), JSON.stringify(draft)) : sessionStorage.removeItem(draftKey(form));
}

// What was typed in fields that the form has lost, as with a deleted column. A grid's are those of its own papers.
function leftOver(form) {
  const papers = new FormData(form).getAll("paper");
  const isOwn = (name) => !papers.length || papers.some((paper) => name.startsWith(paper));
  return Object.entries(storedDraft(form)).filter(([name, value]) => typeof value === "string" && isOwn(name) && !form.elements[name]);
}

function dropDraft(form) {
  const lost = leftOver(form).map(([name]) => name);
  sessionStorage.setItem(draftKey(form), JSON.stringify(storedDraft(form), (name, value) => (lost.includes(name) ? undefined : value)));
  storeDraft(form, []);
}

const wasRefused = (form) => "isRefused" in form.dataset || form.querySelector(".errorlist, [aria-invalid]");

// The hidden fields say what the form showed at first, so that someone else's change since then is still noticed.
function keepDraft(form) {
  const edited = draftFields(form).filter((field) => isEdited(field) || wasRefused(form));
  const goesAlong = ({ type, name }) => type === "hidden" && [undefined, form.elements[name], ...edited].includes(form.elements[name.replace(/-seen$/, "")]);
  storeDraft(form, edited.length ? [...edited, ...draftFields(form).filter(goesAlong)] : []);
}

function restoreDraft(form) {
  const draft = storedDraft(form);
  const fields = draftFields(form).filter((field) => draftName(field) in draft);
  const lost = leftOver(form).filter(([name, value]) => value && !name.endsWith("seen"));
  for (const field of fields) {
    const value = draft[draftName(field)];
    if (field.options && ![...field.options].some((option) => option.value === value)) field.add(new Option("No longer offered", value)); // the server says why
    field[isTicked(field) ? "checked" : "value"] = value;
  }
  if (!fields.some(isEdited) && !lost.length) return;
  for (const field of fields.filter(isEdited)) {
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const remark = document.getElementById("draft-remark").content.firstElementChild.cloneNode(true);
  if (lost.length) remark.lastChild.before(`Its field is gone for ${lost.map(([, value]) => `“${value}”`).join(", ")}. `);
  remark.querySelector("a").addEventListener("click", (event) => {
    event.preventDefault();
    dropDraft(form);
    form.reset(); // or the browser would keep the values
    for (const field of form.querySelectorAll(".changed")) field.classList.remove("changed");
    location.reload();
  });
  form.prepend(remark);
}

function restoreDrafts() {
  for (const form of document.querySelectorAll(DRAFT_FORMS)) wasRefused(form) ? keepDraft(form) : restoreDraft(form);
}

document.addEventListener("input", ({ target }) => target.form?.matches(DRAFT_FORMS) && keepDraft(target.form));
document.addEventListener("submit", ({ target }) => {
  if (target.matches(DRAFT_FORMS)) dropDraft(target);
  if (target.closest(".account")) for (const key of Object.keys(sessionStorage)) key.startsWith(DRAFT_PREFIX) && sessionStorage.removeItem(key); // signing out
});
addEventListener("DOMContentLoaded", restoreDrafts);
