// A hull is one tab stop. The arrow keys move between its boxes.
document.addEventListener("keydown", (event) => {
  const hull = event.target.closest(".hull");
  if (!hull) return;
  const boxes = [...hull.querySelectorAll("button")];
  const row = event.target.parentElement;
  const above = row.previousElementSibling?.children.length ?? 0;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -above, ArrowDown: row.children.length }[event.key];
  if (step === undefined) return;
  event.preventDefault();
  boxes[boxes.indexOf(event.target) + step]?.focus();
});
