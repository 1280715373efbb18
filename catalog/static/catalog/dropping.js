// A PDF that is dropped anywhere on a paper's page is sent by the page's own form.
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
    form.closest("details").open = true;
    status.textContent = text;
    form.scrollIntoView({ block: "nearest" });
  };

  addEventListener("pageshow", () => {
    isSent = false;
    status.textContent = HINT;
  });
  form.addEventListener("submit", (event) => {
    const [file] = field.files;
    if (isSent || file.size > limit) event.preventDefault();
    if (file.size > limit) return say(`${file.name} is larger than ${limit / 1e6} MB, which is the limit.`);
    isSent = true;
    say(`Sending ${file.name}…`);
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
    if (event.dataTransfer.files.length !== 1) return say("Drop one PDF at a time. The admin's import takes many.");
    field.files = event.dataTransfer.files;
    form.requestSubmit();
  });
}
