// The ships that a form for many of them will act on.
const picker = document.querySelector("[data-picker=ships]");
const form = picker.closest("form");
const changed = () => picker.dispatchEvent(new Event("input", { bubbles: true }));

function count() {
  const ticked = picker.querySelectorAll(".chips :checked").length;
  document.getElementById("chosen-count").textContent = ticked ? `${ticked.toLocaleString("en")} chosen. Untick a ship to leave her out.` : "";
}
form.addEventListener("input", count);
count();

form.addEventListener("click", ({ target }) => {
  if (!target.dataset.leaveOut) return;
  const ships = new Set(target.dataset.leaveOut.split(" "));
  for (const box of picker.querySelectorAll(".chips input")) if (ships.has(box.value)) box.checked = false;
  changed();
});
document.getElementById("add-force")?.addEventListener("htmx:afterRequest", () => {
  form.elements.add_force.value = "";
  changed();
});
