// Keeps the page of an import up to date until it has ended.
async function refresh() {
  try {
    const reply = await fetch(location.href, { headers: { "X-Requested-With": "fetch" }, cache: "no-store" });
    if (reply.redirected || reply.status === 404) return location.reload();
    if (reply.ok) document.getElementById("account").outerHTML = await reply.text();
  } catch {
    // The server is restarting. The import goes on when it is back.
  }
  if (document.querySelector("#account[data-under-way]")) setTimeout(refresh, 1000);
}
setTimeout(refresh, 500);
