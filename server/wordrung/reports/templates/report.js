// A click on a column's heading sorts its table; a second click turns the order round.
document.addEventListener("click", ({ target }) => {
  const heading = target.closest("table.sortable th");
  if (!heading) return;
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const body = heading.closest("table").tBodies[0];
  const cell = (row) => row.cells[heading.cellIndex];
  const compare = (a, b) =>
    a.dataset.value === undefined
      ? a.textContent.localeCompare(b.textContent, undefined, { numeric: true })
      : a.dataset.value - b.dataset.value;
  body.append(...[...body.rows].sort((a, b) => direction * compare(cell(a), cell(b))));
});
