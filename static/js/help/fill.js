// Fills Help from what the table shows, and keeps it in step with the hand.

import { onUpdate } from "../updates.js";
import { markOwnHand } from "./ranks.js";
import { arrangeWords, filterWords } from "./words.js";

const panel = document.getElementById("help");
const box = panel.querySelector(".scroll");
const covered = panel.querySelector(".covered");
const view = (name) => box.querySelector(`[data-view=${name}]`);

// In the middle, unless that would give the rankings' room to the notes below them.
function showOwnHand() {
  const list = view("ranks").querySelector("ol");
  const row = list.querySelector("[aria-current]");
  const middle = row ? row.offsetTop - (box.clientHeight - row.offsetHeight) / 2 : 0;
  box.scrollTop = Math.min(middle, list.offsetTop + list.offsetHeight + 4 - box.clientHeight);
}

// On a phone, Help lies over the board and the pot.
function copyCovered() {
  const [pot, ...boards] = covered.children;
  pot.textContent = document.querySelector("#pot p")?.textContent ?? "";
  ["#board", "#second-board"].forEach((board, at) => {
    const cards = [...document.querySelectorAll(`${board} [data-card]:not(.rabbit)`)];
    if (cards.map((card) => card.outerHTML).join("") === boards[at].innerHTML) return;
    boards[at].replaceChildren(...cards.map((card) => card.cloneNode(true)));
  });
  covered.hidden = !pot.textContent;
}

export function fill({ name, tapped }) {
  copyCovered();
  for (const each of box.querySelectorAll("[data-view]")) each.hidden = each.dataset.view !== name;
  if (name === "ranks") {
    markOwnHand(view("ranks"));
    showOwnHand();
  } else {
    arrangeWords(view("words"), tapped);
    box.scrollTop = 0;
  }
}

panel.addEventListener("input", () => filterWords(view("words")));

onUpdate(() => {
  if (panel.hidden) return;
  copyCovered();
  if (!view("ranks").hidden && markOwnHand(view("ranks"))) showOwnHand();
});
