// Shows what a player has just said, or their reaction, at their seat for a moment.

import { say } from "../tables/announce.js";
import { onAppend, onUpdate } from "../updates.js";
import { place } from "./placing.js";

const REACTION_MS = 3000;
const WORDS_MS = 3500;
const LETTER_MS = 45;
const MOST_LETTERS = 70;
const LOOK_AGAIN_MS = 120; // cards and bets move between updates too

const root = document.documentElement;
const reacted = document.getElementById("reacted");
const layer = Object.assign(document.createElement("div"), { className: "bubbles" });
// By bubble: the preference that allows it, when it ends, and its line in the chat.
const shown = new Map();
let timer;

function tend() {
  clearTimeout(timer);
  for (const [bubble, { wish, until, line }] of shown) {
    // A line goes when its speaker is muted, or when staff remove it.
    if (performance.now() < until && root.hasAttribute(wish) && line?.isConnected !== false) {
      place(bubble);
    } else remove(bubble);
  }
  if (shown.size) timer = setTimeout(tend, LOOK_AGAIN_MS);
}

function remove(bubble) {
  shown.delete(bubble);
  bubble.remove();
}

// Each seat has one at a time.
function show(from, wish, milliseconds, line) {
  if (!from || document.hidden || !root.hasAttribute(wish)) return null;
  for (const old of shown.keys()) if (old.dataset.from === from) remove(old);
  const bubble = Object.assign(document.createElement("div"), { className: "bubble" });
  bubble.dataset.from = from;
  shown.set(bubble, { wish, until: performance.now() + milliseconds, line });
  return layer.appendChild(bubble);
}

// The chat has the same words, and reactions are said aloud.
layer.setAttribute("aria-hidden", "true");
// Any change inside the room restyles all of it, and placing a bubble takes several.
document.body.append(layer);

onAppend(document.getElementById("chat"), (lines) => {
  for (const line of lines) {
    const letters = Math.min(line.querySelector("bdi").textContent.length, MOST_LETTERS);
    const bubble = show(line.dataset.from, "data-bubbles", WORDS_MS + letters * LETTER_MS, line);
    bubble?.append(line.querySelector("p").cloneNode(true));
  }
});

onUpdate(() => {
  for (const { dataset, textContent: name } of reacted.children) {
    const bubble = show(dataset.from, "data-reactions", REACTION_MS);
    if (!bubble) continue;
    bubble.dataset.reaction = dataset.reaction;
    const { title } = document.querySelector(`#react [value=${dataset.reaction}]`);
    say(`${name}: ${title}`);
  }
  if (reacted.firstChild) reacted.replaceChildren();
  tend();
});
