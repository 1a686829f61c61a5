// Asks before text that was typed inside a [data-guard] is lost, to another page or to a swap.
const typed = (box) => box.value !== box.defaultValue && box.value.trim() !== "";
const unsaved = (root, sent) =>
  [...root.querySelectorAll("[data-guard] :is(textarea, input[type=text])")].some((box) => box.form !== sent && typed(box));

let submitted;
document.addEventListener("submit", (event) => (submitted = event.defaultPrevented ? null : event.target));

addEventListener("beforeunload", (event) => unsaved(document, submitted) && event.preventDefault());

document.addEventListener("htmx:confirm", (event) => {
  const { elt, target } = event.detail;
  if (target && unsaved(target, elt.closest("form")) && !confirm("What you typed is not saved. Go on, and lose it?")) {
    event.preventDefault();
  }
});
