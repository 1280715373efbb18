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

const annotationForm = document.getElementById("annotate");

function startAnnotation(field, value) {
  annotationForm.elements[field].value = value;
  annotationForm.scrollIntoView({ block: "center" });
  annotationForm.elements.body.focus({ preventScroll: true });
}

// Maths is drawn differently from how the plain text spells it, and a quote must match the plain text.
function plainText(range) {
  const copy = range.cloneContents();
  for (const formula of copy.querySelectorAll("[data-plain]")) formula.replaceWith(formula.dataset.plain);
  return copy.textContent.trim();
}

function offerToAnnotateSelection(abstract) {
  const offer = Object.assign(document.createElement("button"), { className: "annotate-selection", textContent: "Annotate this" });
  let phrase = "";
  offer.addEventListener("pointerdown", (event) => event.preventDefault()); // keeps the selection
  offer.addEventListener("click", () => startAnnotation("quote", phrase));
  document.addEventListener("selectionchange", () => {
    const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
    if (!range || range.collapsed || !abstract.contains(range.commonAncestorContainer)) return offer.remove();
    phrase = plainText(range);
    const box = range.getBoundingClientRect();
    offer.style.top = `${box.bottom + scrollY + 6}px`;
    offer.style.left = `${Math.min(box.left, innerWidth - 140) + scrollX}px`;
    document.body.append(offer);
  });
}

if (annotationForm) {
  for (const link of document.querySelectorAll("[data-annotates]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      startAnnotation("claim", link.dataset.annotates);
    });
  }
  const abstract = document.getElementById("abstract");
  if (abstract) offerToAnnotateSelection(abstract);
}
