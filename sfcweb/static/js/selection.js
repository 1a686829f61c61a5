// The roster's selection. It is kept for the tab, so that it outlasts paging, sorting and filtering.
const bar = document.getElementById("selection");
const roster = document.getElementById("roster");
const store = `selection:${bar.dataset.campaign}`;

// A selection that has been acted on is finished with, unless the GM has come straight back to it.
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
const kept = JSON.parse(sessionStorage.getItem(store)) ?? { ships: [] };
const selected = new Set(kept.used && !cameBack ? [] : kept.ships);
const keep = (used = false) => sessionStorage.setItem(store, JSON.stringify({ ships: [...selected], used }));
const boxes = () => [...roster.querySelectorAll("tbody .pick input")];
let lastTicked;

function show() {
  const all = boxes();
  for (const box of all) box.checked = selected.has(box.value);
  const here = all.filter((box) => box.checked).length;
  const page = roster.querySelector("thead .pick input");
  if (page) Object.assign(page, { checked: here === all.length, indeterminate: here > 0 && here < all.length });
  const elsewhere = selected.size > here ? ` (${here} on this page)` : "";
  document.getElementById("selected").textContent = `${selected.size.toLocaleString("en")} selected${elsewhere}`;
  bar.hidden = !selected.size;
}

function select(ships, wanted) {
  for (const ship of ships) selected[wanted ? "add" : "delete"](String(ship));
  keep();
  show();
}

roster.addEventListener("click", ({ target, shiftKey }) => {
  if (!target.matches(".pick input")) return;
  const all = boxes();
  const ends = [all.indexOf(target), all.indexOf(shiftKey && all.includes(lastTicked) ? lastTicked : target)];
  const range = target.closest("thead") ? all : all.slice(Math.min(...ends), Math.max(...ends) + 1);
  select(range.map((box) => box.value), target.checked);
  lastTicked = target;
});
roster.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "select-matching" && detail.successful) select(JSON.parse(detail.xhr.responseText).ships, true);
});
roster.addEventListener("htmx:afterSwap", show);
document.getElementById("select-none").addEventListener("click", () => select([...selected], false));

bar.addEventListener("formdata", ({ formData }) => {
  for (const ship of selected) formData.append("ships", ship);
  keep(true);
});
// Back brings the page's old request key with it, and the next selection is a new request.
addEventListener("pageshow", () => (bar.elements.key.value = crypto.getRandomValues(new Uint32Array(4)).join("-")));
show();
