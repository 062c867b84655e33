// Says the game aloud for a screen reader, and keeps the keyboard's place at the buttons.

import { onAppend, onUpdate } from "../updates.js";
import { filled } from "../wording.js";

const KEPT = 12;
const announcer = document.getElementById("announcer");
const dock = document.querySelector(".dock");
const { goesAllIn } = document.getElementById("turn-parts").dataset;

function words(node) {
  if (node.ariaLabel && node.matches(".card")) return ` ${node.ariaLabel}, `;
  if (node.matches?.("form")) return "";
  return node.childNodes.length ? [...node.childNodes].map(words).join("") : node.textContent;
}

export function say(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  announcer.append(line);
  if (announcer.children.length > KEPT) announcer.firstElementChild.remove();
  setTimeout(() => line.remove(), 4000);
}

for (const id of ["log", "chat"]) {
  onAppend(document.getElementById(id), (lines) => say(lines.map(words).join(". ")));
}

let ownCards = "";
onUpdate(() => {
  const now = [...document.querySelectorAll("#hole .card")].map((it) => it.ariaLabel).join(", ");
  if (now && now !== ownCards) say(filled(announcer.dataset.youHold, { cards: now }));
  ownCards = now;
});

document.addEventListener("attention", ({ detail: title }) => {
  const choices = [...dock.querySelectorAll("#turn form > .button")].map((button) =>
    filled(button.matches(".all-in") ? goesAllIn : "{choice}", { choice: button.textContent }),
  );
  const pot = document.querySelector("#pot p")?.textContent;
  say(choices.length ? `${title}. ${pot}. ${choices.join("; ")}.` : `${title}.`);
  // The button that had the focus went with the last turn. Someone in a frame may be elsewhere.
  const isAdrift = document.activeElement === document.body && document.hasFocus();
  if (choices.length && isAdrift) dock.focus({ preventScroll: true });
});
