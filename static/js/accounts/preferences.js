// Applies a preference the moment that it is changed. htmx saves it.

import "../language.js";
import "../sounds/preview.js";
import "../theme.js";

const root = document.documentElement;

document.getElementById("preferences").addEventListener("change", ({ target }) => {
  const attribute = `data-${target.name.replaceAll("_", "-")}`;
  if (target.type === "checkbox") root.toggleAttribute(attribute, target.checked);
  else if (root.hasAttribute(attribute)) root.setAttribute(attribute, target.value);
  document.dispatchEvent(new CustomEvent("preferences:changed", { detail: target.name }));
});
