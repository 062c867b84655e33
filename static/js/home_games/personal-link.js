// Fills in the form from a guest's personal link. It takes a tap to send, so that an app that
// previews the link signs nobody in.

function fill() {
  const saved = new URLSearchParams(location.hash.slice(1));
  if (!saved.has("code")) return;
  // Or it would stay in the address bar, and follow the redirect to the table.
  history.replaceState(null, "", location.pathname + location.search);
  const form = document.getElementById("return");
  form.elements.name.value = saved.get("name") ?? "";
  form.elements.code.value = saved.get("code").replace(/[^0-9A-Z]+$/i, "");
  document.getElementById("code-note").textContent = form.dataset.filledIn;
  form.querySelector("button").focus();
}

fill();
addEventListener("hashchange", fill);
