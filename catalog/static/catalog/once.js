// The second click of a double click would send a form again, or press whatever has come under the pointer since.
{
  const KEY = "last submitting click";
  const MILLISECONDS = 500;
  const PIXELS = 8;
  let click = null;

  addEventListener("click", (event) => {
    click = event.detail ? { at: Date.now(), x: event.clientX, y: event.clientY } : null; // a key gives no `detail`
    const last = JSON.parse(sessionStorage.getItem(KEY));
    const isSecond = click && last && click.at - last.at < MILLISECONDS && Math.hypot(click.x - last.x, click.y - last.y) < PIXELS;
    if (!isSecond || !event.target.closest("button, [type=submit]")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  addEventListener("submit", ({ target }) => target.getAttribute("method") === "post" && sessionStorage.setItem(KEY, JSON.stringify(click)), true);
  for (const type of ["keydown", "input"]) addEventListener(type, () => sessionStorage.removeItem(KEY), true);
}
