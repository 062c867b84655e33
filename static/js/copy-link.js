// A link to copy. One built from the configured address is exact. With none configured, only the
// browser knows the address that people reach the site by.

import "./copy.js";

for (const button of document.querySelectorAll("[data-copies]")) {
  const field = document.getElementById(button.dataset.copies);
  if (!("exact" in field.dataset)) field.value = location.origin + new URL(field.value).pathname;
}
