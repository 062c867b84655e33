// Sends a language the moment that it is picked. The page comes back in it.

document.addEventListener("change", ({ target }) => {
  if (target.name === "language") target.form.requestSubmit();
});

// If it was held back, the list must not show a language that the page is not in.
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented && event.target.matches(".language")) event.target.reset();
});
