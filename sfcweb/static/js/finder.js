// The search for a ship, in the header and in pickers.
function pick(button) {
  const picker = button.closest("[data-picker]");
  const chips = picker.querySelector(".chips");
  const search = picker.querySelector("input[type=search]");
  if (!("multiple" in picker.dataset)) chips.replaceChildren();
  chips.querySelector(`input[value="${button.dataset.ship}"]`)?.parentElement.remove();
  const box = Object.assign(document.createElement("input"), {
    type: "checkbox", name: picker.dataset.picker, value: button.dataset.ship, checked: true,
  });
  const chip = Object.assign(document.createElement("label"), { className: "chip" });
  chip.append(box, button.dataset.label);
  chips.append(chip);
  search.value = "";
  search.focus();
  forget(picker);
  if ("submit" in picker.dataset) box.form.requestSubmit();
  else box.dispatchEvent(new Event("input", { bubbles: true }));
}

function forget(finder) {
  const matches = finder.querySelector(".matches");
  matches.replaceChildren();
  delete matches.dataset.query;
}

document.addEventListener("click", ({ target }) => {
  const match = target.closest("[data-picker] [data-ship]");
  if (match) pick(match);
});

// Enter takes the first match of what is in the box, so it waits if the list is of an earlier search.
let awaited;
function takeFirst(finder) {
  const [box, matches] = [finder.querySelector("input"), finder.querySelector(".matches")];
  awaited = matches.dataset.query === box.value ? null : box.value;
  if (awaited === null) matches.querySelector("a, button")?.click();
  return awaited === null;
}

document.addEventListener("htmx:afterSwap", ({ detail: { target, requestConfig } }) => {
  if (!target.matches(".finder .matches")) return;
  target.dataset.query = requestConfig.formData.get("q") ?? "";
  if (awaited === target.dataset.query) takeFirst(target.closest(".finder"));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "/" && !target.closest("input, textarea, select") && document.getElementById("find")) {
    event.preventDefault();
    document.getElementById("find").focus();
  }
  const finder = target.closest(".finder");
  if (!finder) return;
  const stops = [...finder.querySelectorAll("input, .matches > a, .matches > button")];
  if (key === "Escape") forget(finder);
  else if (["ArrowDown", "ArrowUp"].includes(key)) {
    event.preventDefault();
    stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (key === "Enter" && target === stops[0] && target.value.trim()) {
    event.preventDefault();
    if (!takeFirst(finder)) htmx.trigger(target, "entered");
  }
});
