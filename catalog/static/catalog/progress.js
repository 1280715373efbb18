// Keeps the page of an import or another job up to date until that has ended. Then it goes to `data-reloads`, if given.
async function refresh() {
  const shown = document.querySelector("[data-under-way]");
  if (!shown) return;
  try {
    const reply = await fetch(shown.dataset.reloads ?? location.href, { headers: { "X-Requested-With": "fetch" }, cache: "no-store" });
    if (reply.redirected || reply.status === 404) return location.reload();
    const fresh = reply.ok && new DOMParser().parseFromString(await reply.text(), "text/html").getElementById(shown.id);
    if (fresh && shown.dataset.reloads && !fresh.hasAttribute("data-under-way")) {
      history.replaceState(null, "", shown.dataset.reloads + location.hash);
      return location.reload();
    }
    if (fresh) shown.outerHTML = fresh.outerHTML;
  } catch {
    // The server is restarting. The job goes on when it is back.
  }
  setTimeout(refresh, 1000);
}
setTimeout(refresh, 500);
