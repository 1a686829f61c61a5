// What every page does in the browser. The server does all the arithmetic.
import "./finder.js";
import "./unsaved.js";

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
});

// A live game is redrawn so quickly that a double click's second half could land on a new button.
on("click", (event) => event.detail > 1 && event.target.closest("[data-live] button") && event.preventDefault(), true);

on("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
  toast.hidden = true;
});

// A page that the browser kept for Back has old figures, and a request key that may be spent.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
