// What is typed and not yet sent stays in this tab, and comes back with its form.
// That goes for each form with a text area, and for those with `data-draft`, whose value can name the draft.
const DRAFT_FORMS = "form[method=post]:is([data-draft], :has(textarea))";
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

const dropDraft = (form) => storeDraft(form, []);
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
  for (const field of fields) field[isTicked(field) ? "checked" : "value"] = draft[draftName(field)];
  if (!fields.some(isEdited)) return;
  for (const field of fields.filter(isEdited)) {
    field.closest("details")?.setAttribute("open", "");
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const remark = document.getElementById("draft-remark").content.firstElementChild.cloneNode(true);
  remark.querySelector("a").addEventListener("click", (event) => {
    event.preventDefault();
    dropDraft(form);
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
