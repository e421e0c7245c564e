// Tables: sort by a column, filter by words, and show more.

const collator = new Intl.Collator(undefined, { numeric: true });

function sortKey(cell, numeric) {
  const text = cell.textContent;
  if (text === "" || text === "–") return null;
  return numeric ? Number(text.replace(/[$,%]/g, "")) : text;
}

function enliven(section) {
  const body = section.querySelector("tbody");
  const filter = section.querySelector("input");
  const [status, more] = section.querySelector(".pager").children;
  const page = body.querySelector(".later")?.sectionRowIndex ?? Infinity;
  let rows = [...body.rows];
  let limit = page;

  function show() {
    const words = filter?.value.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
    const text = (row) => (row.words ??= [...row.cells].map((c) => c.textContent).join(" ").toLowerCase());
    const found = rows.filter((row) => words.every((word) => text(row).includes(word)));
    const shown = found.slice(0, limit);
    for (const row of shown) row.className = "";
    body.replaceChildren(...shown);
    more.hidden = shown.length === found.length;
    status.textContent = `${shown.length.toLocaleString("en")} of ${found.length.toLocaleString("en")} rows`;
    status.parentElement.hidden = shown.length === rows.length;
  }

  function sort(head) {
    const numeric = head.matches(".number");
    const falling = head.ariaSort ? head.ariaSort === "ascending" : numeric && !head.matches(".score");
    for (const other of head.parentElement.cells) other.ariaSort = null;
    head.ariaSort = falling ? "descending" : "ascending";
    const compare = numeric ? (a, b) => a - b : collator.compare;
    // What is unknown goes last, whichever way the rest runs.
    rows = rows
      .map((row) => [sortKey(row.cells[head.cellIndex], numeric), row])
      .sort(([a], [b]) => (a === null || b === null ? (a === null) - (b === null) : compare(a, b) * (falling ? -1 : 1)))
      .map(([, row]) => row);
    show();
  }

  for (const head of section.querySelectorAll("th")) head.onclick = () => sort(head);
  if (filter) filter.oninput = () => { limit = page; show(); };
  more.onclick = () => { limit = Math.min(limit * 4, limit + 2000); show(); };
  show();
}

document.querySelectorAll(".listing:has(table)").forEach(enliven);
