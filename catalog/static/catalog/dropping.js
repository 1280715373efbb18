// Files that are dropped anywhere on a page, as a PDF on its paper's, are sent by the page's own form.
{
  const form = document.querySelector("[data-takes-dropped]");
  const field = form.elements.file;
  const status = form.querySelector("[aria-live]");
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  const outline = (isShown) => document.body.classList.toggle("takes-drop", isShown);
  const limit = Number(form.dataset.takesDropped);
  const HINT = "or drop it on this page";
  let isSent = false;

  const say = (text) => {
    form.closest("details")?.setAttribute("open", "");
    status.textContent = text;
    form.scrollIntoView({ block: "nearest" });
  };

  addEventListener("pageshow", () => {
    isSent = false;
    status.textContent = HINT;
  });
  form.addEventListener("submit", (event) => {
    const files = [...field.files];
    const name = files.length === 1 ? files[0].name : `a set of ${files.length} files`;
    const isTooLarge = files.reduce((sum, file) => sum + file.size, 0) > limit;
    if (isSent || isTooLarge) event.preventDefault();
    if (isTooLarge) return say(`${name} is larger than ${limit / 1e6} MB, which is the limit.`);
    isSent = true;
    say(`${form.dataset.sending ?? "Sending"} ${name}…`);
  });
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    outline(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget || outline(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    outline(false);
    if (isSent) return;
    if ([...event.dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) return say("A folder cannot be sent. Drop the files that are in it.");
    if (!field.multiple && event.dataTransfer.files.length !== 1) return say("Drop one PDF at a time. The admin's import takes many.");
    field.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}
