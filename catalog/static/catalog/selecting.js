// Words that are selected in an abstract or on a PDF's page: annotate them, or make something of them in the queue.

const LETTER = /[\p{sc=Latin}\d]/u;
const annotationForm = document.getElementById("annotate");

function startAnnotation(values) {
  for (const [field, value] of Object.entries(values)) annotationForm.elements[field].value = value;
  annotationForm.scrollIntoView({ block: "center" });
  annotationForm.elements.body.focus({ preventScroll: true });
}

// Maths is drawn differently from how the plain text spells it, and a quote must match the plain text.
function plainText(range) {
  const copy = range.cloneContents();
  for (const formula of copy.querySelectorAll("[data-plain]")) formula.replaceWith(formula.dataset.plain);
  return copy.textContent;
}

// A drag or a triple click often ends outside the abstract, and a word or formula is taken whole.
function selectedIn(abstract) {
  const selected = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  if (!abstract || !selected || selected.collapsed || !abstract.contains(selected.startContainer)) return null;
  const range = selected.cloneRange();
  const formulaAt = (node) => (node.closest ? node : node.parentElement).closest("[data-plain]");
  if (!abstract.contains(range.endContainer)) range.setEnd(abstract, abstract.childNodes.length);
  const { startContainer: first, startOffset: start, endContainer: last, endOffset: end } = range;
  if (first.data && LETTER.test(first.data[start] ?? "")) range.setStart(first, first.data.slice(0, start).search(/[\p{sc=Latin}\d]*$/u));
  if (last.data && LETTER.test(last.data[end - 1] ?? "")) range.setEnd(last, end + last.data.slice(end).match(/^[\p{sc=Latin}\d]*/u)[0].length);
  if (formulaAt(range.startContainer)) range.setStartBefore(formulaAt(range.startContainer));
  if (formulaAt(range.endContainer)) range.setEndAfter(formulaAt(range.endContainer));
  return range;
}

document.addEventListener("selectionchange", () => {
  const offer = document.getElementById("on-selection");
  const abstract = document.querySelector("#abstract, [data-selectable]");
  if (!offer) return;
  const range = selectedIn(abstract);
  offer.hidden = !range || !plainText(range).trim();
  if (offer.hidden) return;
  const before = new Range();
  before.setStart(abstract, 0);
  before.setEnd(range.startContainer, range.startOffset);
  for (const field of offer.querySelectorAll("[data-phrase]")) field.value = plainText(range).trim();
  offer.elements.near.value = [...plainText(before)].length;
  const box = range.getBoundingClientRect();
  offer.style.top = `${Math.max(Math.min(box.bottom + 6, innerHeight - offer.offsetHeight), 0)}px`;
  offer.style.left = `${Math.max(Math.min(box.left, innerWidth - offer.offsetWidth - 8), 0)}px`;
});

addEventListener("scroll", () => document.dispatchEvent(new Event("selectionchange")), { capture: true, passive: true });
document.addEventListener("pointerdown", (event) => event.target.closest("#on-selection") && event.preventDefault()); // keeps the selection

if (annotationForm) {
  for (const link of document.querySelectorAll("[data-annotates]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      startAnnotation({ claim: link.dataset.annotates });
    });
  }
  document.getElementById("on-selection")?.addEventListener("submit", (event) => {
    event.preventDefault();
    startAnnotation(Object.fromEntries(new FormData(event.target)));
  });
}
