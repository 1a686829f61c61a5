// Copies a text box. A page served over plain HTTP, as on a home network, has no clipboard API.
document.querySelector("[data-copy]")?.addEventListener("click", async ({ target }) => {
  const box = document.getElementById(target.dataset.copy);
  let copied = true;
  try {
    await navigator.clipboard.writeText(box.value);
  } catch {
    box.select();
    copied = document.execCommand("copy");
  }
  document.getElementById("copied").textContent = copied ? "Copied." : "It is selected: press Ctrl+C to copy it.";
});
