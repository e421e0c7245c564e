// Search in the browser, over the index that the build writes.

const SHOWN = 50;
const input = document.getElementById("estate-query");
const found = document.getElementById("estate-found");
const results = document.getElementById("estate-results");

const fold = (text) =>
  ` ${text.normalize("NFKD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")} `;

// A word matches from its start, unless its script puts no spaces between words.
const termsOf = (query) =>
  fold(query).split(" ").filter(Boolean)
    .map((word) => (/[\u0e00-\uffff]/.test(word) ? word : ` ${word.replace(/(?<=...)s$/, "")}`));

async function load() {
  const read = async (address, options) => (await fetch(address, options)).json();
  const parts = await read("/_estate/search/parts.json", { cache: "no-cache" });
  const pages = (await Promise.all(parts.map((part) => read(part)))).flat();
  return pages.map(([href, title, description, cluster, headings, words]) => ({
    href, title, description, cluster, headings,
    fields: [[10, title], [4, headings.map(([, text]) => text).join(" ")], [3, description], [1, words]]
      .map(([weight, text]) => [weight, fold(text)]),
  }));
}

function score(page, terms) {
  const scores = terms.map((term) =>
    page.fields.reduce((sum, [weight, text]) => sum + (text.includes(term) ? weight : 0), 0));
  return scores.length && scores.every(Boolean) ? scores.reduce((a, b) => a + b) + 1 / page.title.length : 0;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function result(page, terms) {
  const matches = (text) => terms.every((term) => fold(text).includes(term));
  const [anchor, heading] = (!matches(page.title) && page.headings.find(([, text]) => matches(text))) || [];
  const href = anchor ? `${page.href}#${encodeURIComponent(anchor)}` : page.href;
  return element("li", {},
    element("small", {}, page.cluster),
    element("a", { href }, anchor ? `${page.title}: ${heading}` : page.title),
    element("p", {}, page.description));
}

function show(pages) {
  const terms = termsOf(input.value);
  const hits = pages.map((page) => [score(page, terms), page]).filter(([points]) => points);
  hits.sort(([a], [b]) => b - a);
  results.replaceChildren(...hits.slice(0, SHOWN).map(([, page]) => result(page, terms)));
  const count = `${hits.length.toLocaleString("en")} topic${hits.length === 1 ? "" : "s"}`;
  if (!terms.length) found.textContent = "";
  else if (!hits.length) found.textContent = "Nothing matches. Try fewer words.";
  else found.textContent = hits.length > SHOWN ? `The best ${SHOWN} of ${count}` : count;
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
try {
  const pages = await load();
  show(pages);
  input.addEventListener("input", () => {
    history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    show(pages);
  });
} catch {
  found.textContent = "The index could not be loaded. Check your connection and reload the page.";
}
