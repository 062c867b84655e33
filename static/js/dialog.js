// The dialog is open exactly while the server has put something in it.

const dialog = document.getElementById("dialog");

// It covers the page's own warning.
function addOfflineLine() {
  const line = Object.assign(document.createElement("p"), { className: "error when-offline" });
  line.textContent = fairfelt.words.reconnecting;
  dialog.querySelector("#dialog-title")?.after(line);
}

new MutationObserver(() => {
  addOfflineLine();
  if (!dialog.firstElementChild) dialog.close();
  else if (!dialog.open) dialog.showModal();
  else dialog.querySelector("[aria-invalid], button")?.focus();
}).observe(dialog, { childList: true });

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-closes-dialog]")) dialog.close();
  if (target.dataset.fills) target.form.elements.amount.value = target.dataset.fills;
});

dialog.addEventListener("close", () => {
  if (!dialog.open) dialog.replaceChildren();
});
