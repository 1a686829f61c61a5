document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-copy]")) return;
  target.previousElementSibling.select();
  // The newer clipboard interface is missing on a home network's plain http.
  if (document.execCommand("copy")) target.textContent = "Copied";
});

// A link that works once would refuse a second click, and the browser would show only that refusal.
const buttons = () => document.querySelectorAll("form[data-once] button");
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-once]")) for (const button of buttons()) button.disabled = true;
});
addEventListener("pageshow", () => buttons().forEach((button) => (button.disabled = false)));
