// Working in the grid as in a spreadsheet: moving, filling down and pasting.
import { body, controlIn, edit, rowOf, valueOf } from "./sync.js";

const byId = (id) => document.getElementById(id);
const shownRows = () => [...body.rows].filter((row) => !row.hidden);
const below = (row) => shownRows().slice(shownRows().indexOf(row));
const change = (cell, text) => [cell.parentElement.dataset.row, cell.dataset.column, text];
const count = (number, words) => (number ? ` · ${number.toLocaleString("en")} ${words}` : "");
let current;
let overwritten = [];

function tally() {
  const ships = body.rows.length;
  byId("tally").textContent = `${ships.toLocaleString("en")} ship${ships === 1 ? "" : "s"}`
    + count(body.querySelectorAll("[type=checkbox]:checked").length, "lost")
    + count(body.querySelectorAll(".marked").length, "to mend");
  byId("sheet").hidden = !ships;
  byId("no-rows").hidden = ships > 0;
}

function narrow() {
  const words = byId("narrow").value.toLowerCase().split(/\s+/).filter(Boolean);
  const onlyMarked = byId("only-marked").checked;
  for (const row of body.rows) {
    const text = `${row.cells[0].textContent} ${controlIn(row.cells[1]).value}`.toLowerCase();
    row.hidden = (onlyMarked && !row.matches(".marked")) || !words.every((word) => text.includes(word));
  }
  byId("remove-shown").hidden = !(onlyMarked || words.length);
}
function showAll() {
  byId("narrow").value = "";
  byId("only-marked").checked = false;
  narrow();
}

function remove(rows) {
  edit(rows.map((row) => [row.dataset.row, "remove", ""]));
  for (const row of rows) row.remove();
  tally();
}

// The server reads the text, and its reply fills the cells in.
function overwrite(cells, what) {
  overwritten = cells.map(([cell]) => change(cell, controlIn(cell) ? valueOf(controlIn(cell)) : ""));
  edit(cells.map(([cell, text]) => change(cell, text)));
  Object.assign(byId("undo-fill"), { hidden: false, textContent: `Undo the ${what}` });
}

function fillDown() {
  if (!current?.isConnected || !controlIn(current)) return;
  const cells = below(current.parentElement).slice(1).map((row) => row.cells[current.cellIndex]).filter(controlIn);
  overwrite(cells.map((cell) => [cell, valueOf(controlIn(current))]), "fill");
}

function tell(message) {
  Object.assign(byId("toast"), { textContent: message, hidden: false });
}

document.addEventListener("paste", (event) => {
  const cell = document.activeElement.closest("#rows [data-column]");
  const text = event.clipboardData.getData("text/plain").toWellFormed().replaceAll("\0", "").replace(/\r?\n$/, "");
  if (!cell || (!/[\t\n]/.test(text) && controlIn(cell).type === "text")) return;
  event.preventDefault();
  const lines = text.split(/\r?\n/).map((line) => line.split("\t"));
  const rows = below(cell.parentElement);
  const cells = lines.flatMap((line, down) => line.map((each, along) => [rows[down]?.cells[cell.cellIndex + along], each.trim()]));
  if (cells.some(([target, each]) => each && !target?.dataset.column)) {
    return tell("Those cells run past the edge of the grid, so none was pasted. To add ships, use “Paste from a spreadsheet”.");
  }
  if (cells.some(([, each]) => each.length > 100)) return tell("A cell holds at most 100 characters, so none was pasted.");
  overwrite(cells.filter(([target]) => target?.dataset.column), "paste");
});

function move(cell, next) {
  for (let at = next(cell); at; at = next(at)) {
    const control = !at.parentElement.hidden && controlIn(at);
    if (control) {
      control.focus();
      return control.select?.();
    }
  }
}
const vertical = (sibling) => (cell) => cell.parentElement[sibling]?.cells[cell.cellIndex];
const MOVES = {
  ArrowUp: vertical("previousElementSibling"),
  ArrowDown: vertical("nextElementSibling"),
  ArrowLeft: (cell) => cell.previousElementSibling,
  ArrowRight: (cell) => cell.nextElementSibling,
};

// In text, left and right move the caret until it reaches an end.
function leavesText({ type, value, selectionStart, selectionEnd }, key) {
  if (type !== "text") return true;
  return { ArrowLeft: selectionStart === 0, ArrowRight: selectionEnd === value.length }[key] ?? true;
}

body.addEventListener("keydown", (event) => {
  const { target, shiftKey, altKey } = event;
  const cell = target.closest("[data-column]");
  const command = event.ctrlKey || event.metaKey;
  const key = event.key === "Enter" ? (shiftKey ? "ArrowUp" : "ArrowDown") : shiftKey ? "" : event.key;
  if (!cell || altKey || event.isComposing) return;
  if (command && key === "d") fillDown();
  else if (!command && key in MOVES && leavesText(target, key)) move(cell, MOVES[key]);
  else return;
  event.preventDefault();
});
body.addEventListener("focusin", ({ target }) => {
  current = target.closest("[data-column]");
  byId("fill-down").disabled = !current;
});

function typed(target) {
  const cell = target.closest("[data-column]");
  const delay = target.matches("select, [type=checkbox]") ? 0 : 400;
  if (cell) edit([change(cell, valueOf(target))], delay);
  else if (target.dataset.heading) edit([["heading", target.dataset.heading, target.value]], delay);
  else if (target.matches("#narrow, #only-marked")) narrow();
}
byId("battle").addEventListener("input", ({ target }) => typed(target));

// A long grid can be typed in before this script has run.
function isTouched({ type, options, selectedIndex, checked, defaultChecked, value, defaultValue }) {
  if (options) return !options[selectedIndex].defaultSelected;
  if (type === "date" && !value) return false;
  return type === "checkbox" ? checked !== defaultChecked : value !== defaultValue;
}
for (const control of document.querySelectorAll("#rows :is(input, select), [data-heading]")) if (isTouched(control)) typed(control);

const CLICKS = {
  "[data-remove]": (button) => remove([button.closest("tr")]),
  "#remove-shown": () => {
    if (!confirm(`Remove ${shownRows().length} of the ships from this battle?`)) return;
    remove(shownRows());
    showAll();
  },
  "#fill-down": fillDown,
  "#undo-fill": (button) => {
    edit(overwritten.filter(([ship]) => rowOf(ship)));
    button.hidden = true;
  },
  "[data-go-to]": (button) => {
    const row = rowOf(button.dataset.goTo);
    showAll();
    (row?.querySelector("[aria-invalid=true]") ?? controlIn(row))?.focus();
    row?.scrollIntoView({ block: "center" });
  },
};
byId("battle").addEventListener("click", ({ target }) => {
  for (const [selector, act] of Object.entries(CLICKS)) if (target.matches(selector)) act(target);
});

byId("battle").addEventListener("merged", ({ detail }) => {
  tally();
  for (const box of byId("search").querySelectorAll(".chips input")) if (rowOf(box.value)) box.parentElement.remove();
  if (detail.checked) {
    byId("preview").focus({ preventScroll: true });
    byId("preview").scrollIntoView();
  }
});
tally();
