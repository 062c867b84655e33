// The calculator's form, as texts by the names of its fields.

import { make, say } from "./page.js";

export const form = document.getElementById("calculator-form");

const fields = [...form.querySelectorAll("[data-field]")];

export function values() {
  const texts = fields.map((field) => [field.dataset.field, field.value]);
  return { shuffle: form.elements.shuffle.value, ...Object.fromEntries(texts) };
}

// Any field that is not given is emptied.
export function fill(texts) {
  form.elements.shuffle.value = texts.shuffle;
  for (const field of fields) field.value = texts[field.dataset.field] ?? "";
}

// With none, it clears the last.
export function showMistake(mistake) {
  document.getElementById("calc-mistake")?.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) {
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-errormessage");
  }
  if (!mistake) return;
  const field = document.getElementById(`calc-${mistake.field}`);
  const advice = make("p.error", say(mistake.code, mistake.values));
  advice.id = "calc-mistake";
  advice.setAttribute("role", "alert");
  field.closest(".field").append(advice);
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-errormessage", advice.id);
  form.closest("details").open = true;
  field.focus();
}
