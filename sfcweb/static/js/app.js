// What every page does in the browser. The server does all the arithmetic.
const on = (name, handler, capture = false) => document.addEventListener(name, handler, capture);

// A form that comes back with its errors is shown; any other failure becomes a notice.
on("htmx:beforeSwap", ({ detail }) => {
  const isForm = [409, 422].includes(detail.xhr.status) && detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/html");
  if (isForm) Object.assign(detail, { shouldSwap: true, isError: false });
});

const toast = document.getElementById("toast");
function tell(message) {
  toast.textContent = message;
  toast.hidden = false;
}
toast.addEventListener("click", () => (toast.hidden = true));
on("htmx:responseError", ({ detail: { xhr } }) => {
  const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  tell(plain ? xhr.responseText : `The server could not do that (error ${xhr.status}). Nothing you typed is lost.`);
});
on("htmx:sendError", () => tell("The server cannot be reached. Nothing you typed is lost: try again."));
on("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.requestConfig.verb !== "get") toast.hidden = true;
});

// Signing in again, in another tab, changes the token that this page's forms must send.
function renewToken() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (!token) return;
  for (const input of document.getElementsByName("csrfmiddlewaretoken")) input.value = token;
  document.body.setAttribute("hx-headers", JSON.stringify({ "X-CSRFToken": token }));
}
on("submit", renewToken, true);
on("htmx:confirm", renewToken);

// Filters live in the URL, so leave the empty ones out of it.
on("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") return;
  for (const [name, value] of [...detail.formData]) if (value === "") detail.formData.delete(name);
});

// data-when="kind=acting assigned;officer=*" shows a field only while others hold those values.
function holds(form, condition) {
  const [name, values] = condition.split("=");
  const control = form.elements.namedItem(name);
  if (!control) return true;
  const value = control.type === "checkbox" ? (control.checked ? "on" : "") : control.value;
  const parent = control.closest?.("[data-when]");
  return (values === "*" ? value !== "" : values.split(" ").includes(value)) && (!parent || shown(parent));
}
const shown = (field) => field.dataset.when.split(";").every((condition) => holds(field.closest("form"), condition));
function showFields(root) {
  for (const field of root.querySelectorAll("[data-when]")) field.hidden = !shown(field);
}
on("input", ({ target }) => target.form && showFields(target.form));
on("htmx:load", ({ target }) => showFields(target));

// A known class fills in the complement.
on("input", ({ target }) => {
  const option = [...(target.list?.options ?? [])].find(({ value }) => value.toLowerCase() === target.value.toLowerCase());
  const complement = target.form?.elements.namedItem("complement");
  if (option?.dataset.complement && complement) complement.value = option.dataset.complement;
});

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
  picker.querySelector(".matches").replaceChildren();
  if ("submit" in picker.dataset) box.form.requestSubmit();
  else box.dispatchEvent(new Event("input", { bubbles: true }));
}

function switchTheme() {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
  document.dispatchEvent(new Event("theme-changed"));
}

on("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(target)) menu.open = false;
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-theme-switch]")) switchTheme();
  const match = target.closest("[data-picker] [data-ship]");
  if (match) pick(match);
});

on("keydown", (event) => {
  const { key, target } = event;
  if (key === "/" && !target.closest("input, textarea, select") && document.getElementById("find")) {
    event.preventDefault();
    document.getElementById("find").focus();
  }
  if (key === "Escape") {
    for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
    target.closest(".finder")?.querySelector(".matches").replaceChildren();
    toast.hidden = true;
  }
  const stops = [...(target.closest(".finder")?.querySelectorAll("input, .matches > a, .matches > button") ?? [])];
  if (stops.length && ["ArrowDown", "ArrowUp"].includes(key)) {
    event.preventDefault();
    stops[stops.indexOf(target) + (key === "ArrowDown" ? 1 : -1)]?.focus();
  } else if (key === "Enter" && target === stops[0] && stops[1]) {
    event.preventDefault();
    stops[1].click();
  }
});
