// Opens Help, from its button or from a tap on a word. Like the sheet, it leaves the turn free.

import { loadHelp } from "./contents.js";

const WORDS = `.tags > *, .disc, .odds, .staff, .seat > .bet, .held-for, #pot p, #pot li, #hole p, #deal,
  #rail span, #plaque p, .taken-by, .seven-deuce, #bomb span, #status .bomb-pot, #terms, .strip .cell`;
const HAND_NAMES = "#hole p, .won-with";
const SHEETS_CLOSE = ".sheet[data-open] [data-closes-sheet]";
// The words are far smaller than a finger.
const NEAR_PX = 10;

const panel = document.getElementById("help");
const tool = document.querySelector(".help-tool");
let wanted = { name: "ranks" };

async function open(name, tapped) {
  wanted = { name, tapped };
  document.querySelector(SHEETS_CLOSE)?.click();
  panel.hidden = false;
  tool.ariaExpanded = true;
  for (const button of panel.querySelectorAll("[data-shows]")) {
    button.ariaPressed = button.dataset.shows === name;
  }
  if (!panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  if (await loadHelp()) window.fairfelt.use("js/help/fill.js").fill(wanted);
}

function close() {
  if (panel.contains(document.activeElement)) tool.focus({ preventScroll: true });
  panel.hidden = true;
  tool.ariaExpanded = false;
}

function wordNear({ clientX: x, clientY: y }) {
  const distances = [...document.querySelectorAll(WORDS)].map((word) => {
    const { left, right, top, bottom, width } = word.getBoundingClientRect();
    return [
      width && word.textContent.trim()
        ? Math.max(left - x, x - right, top - y, y - bottom)
        : Infinity,
      word,
    ];
  });
  const [distance, word] = distances.sort(([a], [b]) => a - b)[0] ?? [];
  return distance <= NEAR_PX ? word : undefined;
}

// Before the sheet's own listener: a tap on the felt that only closes the sheet is no question.
document.addEventListener(
  "click",
  (event) => {
    const { target } = event;
    if (target.closest(".help-tool")) panel.hidden ? open("ranks") : close();
    else if (target.closest("[data-closes-help], [data-opens]")) close();
    else if (target.matches("[data-shows]")) open(target.dataset.shows);
    else if (target.matches("[data-loads-help]")) open(wanted.name, wanted.tapped);
    else if (target.closest(".felt, .room-bar h1, .strip") && !target.closest("button, a")) {
      const closesSheet = document.querySelector(
        `${SHEETS_CLOSE}:not([data-brief] *)`,
      )?.offsetWidth;
      const word = closesSheet ? undefined : wordNear(event);
      if (word) open(word.matches(HAND_NAMES) ? "ranks" : "words", word);
      else close();
    }
  },
  { capture: true },
);

document.addEventListener("sheet:opened", close);
panel.addEventListener("keydown", ({ key }) => key === "Escape" && close());
