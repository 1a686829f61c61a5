// Keeps the page and the saved draft in step. Only what was typed is sent, so GMs do not overwrite each other.
const battle = document.getElementById("battle");
export const body = document.getElementById("rows");
export const rowOf = (ship) => document.getElementById(`ship-${ship}`);
export const controlIn = (cell) => cell?.querySelector("input, select");
export const valueOf = (control) => (control.type === "checkbox" ? (control.checked ? "yes" : "") : control.value);

const store = `draft:${battle.dataset.address}`;
// Edits that the server has not confirmed, by "ship:column", "ship:remove" or "heading:field".
const unsaved = new Map(JSON.parse(sessionStorage.getItem(store)));
const keep = () => sessionStorage.setItem(store, JSON.stringify([...unsaved]));
const report = (words) => (document.getElementById("saved").textContent = words);
let revision = Number(battle.dataset.revision);
let sent = new Map();
let timer;

export function edit(changes, delay = 0) {
  for (const [owner, name, text] of changes) unsaved.set(`${owner}:${name}`, text);
  keep();
  report("Saving…");
  clearTimeout(timer);
  timer = setTimeout(() => unsaved.size && htmx.trigger("#save", "save"), delay);
}

function edits() {
  const [heading, ships, remove] = [{}, new Map(), []];
  for (const [key, text] of unsaved) {
    const [owner, name] = key.split(":");
    if (owner === "heading") heading[name] = text;
    else if (name === "remove") remove.push(Number(owner));
    else ships.set(owner, { ...ships.get(owner), ship: Number(owner), [name]: text });
  }
  return JSON.stringify({ ...heading, ships: [...ships.values()], remove });
}

function settle() {
  for (const [key, text] of sent) if (unsaved.get(key) === text) unsaved.delete(key);
  sent = new Map();
  keep();
}

// The cell being typed in is never replaced, and keeps text that is still on its way to the server.
function mergeCell(ship, cell, fresh) {
  const [mine, theirs] = [controlIn(cell), controlIn(fresh)];
  if (mine && unsaved.has(`${ship}:${cell.dataset.column}`)) return;
  if (!mine || !theirs) return cell.isEqualNode(fresh) || cell.replaceWith(fresh);
  if (mine.type === "checkbox") mine.checked = theirs.checked;
  else if (mine.options) {
    const { value } = theirs;
    if (mine.length !== theirs.length || mine.lastChild.value !== theirs.lastChild.value) mine.replaceChildren(...theirs.options);
    if (mine.value !== value) mine.value = value;
  } else if (mine.value.trim() !== theirs.value) mine.value = theirs.value;
  mine.ariaInvalid = theirs.ariaInvalid;
}

function merge(template) {
  const state = JSON.parse(template.dataset.state);
  revision = state.revision;
  if (state.checked) for (const row of body.querySelectorAll(".marked")) row.classList.remove("marked");
  for (const fresh of [...template.content.children]) {
    const ship = fresh.dataset.row;
    const row = rowOf(ship);
    if (row) {
      row.className = fresh.className;
      [...fresh.cells].forEach((cell, index) => mergeCell(ship, row.cells[index], cell));
    } else if (!unsaved.has(`${ship}:remove`)) body.append(fresh);
  }
  if (state.ships) {
    const present = new Set(state.ships.map(String));
    for (const row of [...body.rows]) if (!present.has(row.dataset.row)) row.remove();
    for (const [name, text] of Object.entries(state.heading)) {
      const field = battle.querySelector(`[data-heading=${name}]`);
      if (field && !unsaved.has(`heading:${name}`) && field.value.trim() !== text.trim()) field.value = text;
    }
  }
  if ("left" in state) document.getElementById("pasted").value = state.left;
  battle.dispatchEvent(new CustomEvent("merged", { detail: state }));
}

const isOurs = ({ requestConfig }) => requestConfig.path === battle.dataset.address;
battle.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.path !== battle.dataset.address) return;
  detail.parameters.since = revision;
  if (detail.verb !== "post") return;
  sent = new Map(unsaved);
  detail.parameters.edits = edits();
});
battle.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!isOurs(detail)) return;
  const template = document.querySelector("#reply > template");
  // Edits that were refused would be refused again, and hold up every later one.
  const refused = detail.xhr.status === 409;
  if (template || refused || detail.xhr.getResponseHeader("HX-Redirect")?.includes("/battles/")) settle();
  else sent = new Map();
  if (template) merge(template);
  template?.remove();
  if (refused) report("The last change was not saved");
  else if (!detail.successful) report(unsaved.size ? "Not saved yet: trying again" : "Saved");
  else if (unsaved.size) edit([], 400);
  else if (template) report("Saved");
});

addEventListener("pagehide", () => {
  if (!unsaved.size) return;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  navigator.sendBeacon(battle.dataset.address, new URLSearchParams({ csrfmiddlewaretoken, edits: edits() }));
});
addEventListener("load", () => unsaved.size && edit([]));
