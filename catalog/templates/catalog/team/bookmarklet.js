{# Runs in another site's page, as one line. People keep it for years, so /add/ must go on reading what it sends. #}
{% autoescape off %}
(() => {
  const tags = {{ tags }}, sent = new URLSearchParams({ url: location.href.split("#")[0].slice(0, 2000) });
  let authors = [];
  for (const meta of document.querySelectorAll("meta[content]")) {
    const name = (meta.getAttribute("name") || meta.getAttribute("property") || "").toLowerCase();
    const tag = name.replace(/^(bepress_)?citation_/, "");
    if (/^(dc\.identifier|prism\.doi)$/.test(name) && /^(doi:|https?:..(dx\.)?doi\.org.)?10\.\d{4}/i.test(meta.content) && !sent.has("doi")) sent.set("doi", meta.content);
    if (tag === name || !tags.includes(tag) || !meta.content.trim()) continue;
    if (tag === "author") authors.push(meta.content);
    else if (tag === "doi" || !sent.has(tag)) sent.set(tag, meta.content);
  }
  {# The ACL Anthology has no tag for the abstract. #}
  const abstract = document.querySelector(".acl-abstract > span");
  if (abstract && !sent.has("abstract")) sent.set("abstract", abstract.textContent);
  if (!authors.length) authors = (sent.get("authors") || "").split(";").filter((name) => name.trim());
  sent.delete("authors");
  const address = () => {{ address }} + "?" + sent + authors.map((author) => "&" + new URLSearchParams({ author })).join("");
  {# It must still fit when the sign-in page's address holds it. An abstract goes whole or not at all. #}
  const isTooLong = () => encodeURIComponent(address()).length > {{ room }};
  while (isTooLong() && authors.length > 10) {
    authors.length = Math.floor(authors.length * 0.8);
    sent.set("more_authors", 1);
  }
  if (isTooLong()) sent.delete("abstract");
  open(address(), "_blank", "noopener,noreferrer");
})();
{% endautoescape %}
