// The page is redrawn so quickly that a double click's second half could land on a new button, and roll again.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("#live form button")) event.preventDefault();
});
