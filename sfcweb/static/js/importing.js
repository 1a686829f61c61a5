const form = document.getElementById("upload");

// Say that a file is too large before sending it.
form?.elements.file.addEventListener("change", ({ target }) => {
  const largest = Number(target.dataset.largest);
  target.setCustomValidity(target.files[0]?.size > largest ? `A file may be at most ${largest / 2 ** 20} MB. Split it.` : "");
  target.reportValidity();
});

// As a file, pasted cells may be as large as one.
form?.addEventListener("formdata", ({ formData }) => {
  const cells = formData.get("cells");
  if (cells) formData.set("cells", new Blob([cells]), "cells");
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-focus]");
  if (!link) return;
  event.preventDefault();
  document.querySelector(link.hash).focus();
});
