// Moves things across the felt. Only transforms and opacity change, so nothing is laid out again.
// The page is already as it will be: what flies is a copy, or the thing itself on its way home.

const TURN_MS = 130;
const EASE = "cubic-bezier(0.25, 0.7, 0.3, 1)";

const layer = document.querySelector(".flights");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const at = ({ x, y }) => `translate(${x}px, ${y}px)`;

export const isStill = () => stillness.matches;

export function middle(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const origin = layer.getBoundingClientRect();
  return { x: x + width / 2 - origin.x, y: y + height / 2 - origin.y };
}

export function glide(element, from, timing, { appears, to = middle(element) } = {}) {
  if (isStill()) return;
  const start = { transform: at({ x: from.x - to.x, y: from.y - to.y }), offset: 0 };
  const path = appears
    ? [
        { ...start, opacity: 0 },
        { opacity: 1, offset: 0.15 },
      ]
    : [start];
  element.animate(path, { easing: EASE, fill: "backwards", ...timing });
}

function launch(copy, path, timing) {
  layer.append(copy);
  copy.animate(path, timing).onfinish = () => copy.remove();
}

export function fly(copy, from, to, timing) {
  if (isStill()) return;
  const path = [
    { transform: at(from), opacity: 1, easing: EASE },
    { transform: at(to), opacity: 1, offset: 0.8 },
    { transform: at(to), opacity: 0 },
  ];
  launch(copy, path, timing);
}

export function cardBack(width) {
  const back = Object.assign(document.createElement("i"), { className: "card back" });
  back.style.setProperty("--card", `${width / 2}px`);
  return back;
}

// A back slides to where the card lies, and turns over into it.
export function turnUp({ card, to, width }, { from = to, delay, slide = 0 }) {
  if (isStill()) return;
  const duration = slide + TURN_MS;
  const path = [
    { transform: `${at(from)} scale(${from === to ? 1 : 0.5})`, opacity: 1, easing: EASE },
    { transform: `${at(to)} scale(1)`, opacity: 1, offset: slide / duration, easing: "ease-in" },
    { transform: `${at(to)} scale(0, 1.08)`, opacity: 1 },
  ];
  launch(cardBack(width), path, { delay, duration, fill: from === to ? "backwards" : "none" });
  const timing = { delay: delay + duration, duration: TURN_MS, fill: "backwards" };
  card.animate({ transform: ["scale(0, 1.08)", "none"], easing: "ease-out" }, timing);
}

// Words that would give a card away wait until it has turned.
export function holdBack(selector, delay) {
  if (isStill()) return;
  for (const words of layer.parentElement.querySelectorAll(selector)) {
    words.animate({ opacity: [0, 1] }, { delay, duration: 120, fill: "backwards" });
  }
}

// For a jump to another moment, at which these would no longer be true.
export function landAll() {
  layer.replaceChildren();
}
