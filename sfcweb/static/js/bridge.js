// Keeps a combat's page live. Each update is morphed in, so that it leaves alone whatever the user is doing.
const combat = document.getElementById("combat");
const toast = document.getElementById("toast");

const isUsers = (name, element) =>
  (name === "open" && element.matches("details")) ||
  (["value", "checked"].includes(name) && element.matches("input:not([type=hidden])"));

function update(html) {
  const chosen = [...combat.querySelectorAll("select[data-chosen]")].map(({ id, value }) => [id, value]);
  Idiomorph.morph(combat, html, {
    morphStyle: "innerHTML",
    callbacks: { beforeAttributeUpdated: (name, element) => !isUsers(name, element) },
  });
  for (const [id, value] of chosen) {
    const select = document.getElementById(id);
    if (![...(select?.options ?? [])].some((option) => option.value === value)) continue;
    select.value = value;
    select.dataset.chosen = "";
  }
  htmx.process(combat);
}

combat.addEventListener("change", ({ target }) => (target.dataset.chosen = ""));

combat.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap) return;
  detail.shouldSwap = false;
  const form = detail.requestConfig.elt;
  if (detail.requestConfig.verb === "post") {
    toast.hidden = true;
    // A GM's tool stays on its ship, ready for a correction.
    if (form.matches(".tool")) for (const box of form.querySelectorAll("input:not([type=hidden])")) box.value = "";
    else form.reset();
    const offer = form.closest(".offer");
    offer?.querySelector("summary").focus({ preventScroll: true });
    offer?.removeAttribute("open");
  }
  update(detail.serverResponse);
});

// An action that has just been opened shows its button.
combat.addEventListener("toggle", ({ target }) => target.matches(".offer[open]") && target.scrollIntoView({ block: "nearest" }), true);

// In a text box, Enter would pick a question's first answer without the user having chosen it.
combat.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches(".question .more input") && event.preventDefault());

// A notice that the server is away goes when it is back.
let away = false;
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  combat.addEventListener(failure, ({ target }) => (away = target.id === "pulse"));
}
combat.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!away || !detail.successful) return;
  away = false;
  toast.hidden = true;
});
