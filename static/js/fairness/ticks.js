// Marks each hand on the page that this device has verified, or caught out.

import { change, follow } from "./notebook.js";

const names = document.getElementById("notebook").dataset;
let notes = [];

export function showTicks() {
  for (const tick of document.querySelectorAll("[data-tick]")) {
    const status = notes.findLast(({ number }) => number === Number(tick.dataset.tick))?.status;
    const name = ["verified", "mismatch"].includes(status) && names[status];
    const word = names[`${status}Word`];
    const marks = {
      "data-proof": status,
      "data-word": word,
      role: "img",
      "aria-label": name,
      title: name,
    };
    for (const [attribute, value] of Object.entries(marks)) {
      if (name) tick.setAttribute(attribute, value);
      else tick.removeAttribute(attribute);
    }
  }
}

follow((book) => {
  notes = book.notes;
  showTicks();
});

document.addEventListener("htmx:after:swap", showTicks);
change();
