// Keeps the quick sizes, the slider, − and +, the typed amount and the raise button's label in step.

import { onUpdate } from "../updates.js";
import { decimalMark, filled } from "../wording.js";
import { bigBlind, countsInBigBlinds, formatAmount, isMoney, symbol } from "./amounts.js";
import { openingSize, ownSizes, quickSizes } from "./quick-sizes.js";
import { readAmount } from "./read-amount.js";

// For the form of this turn: the exact amount behind the field's text, which big blinds round.
let suggested = {};
// Its controls, which outlive an update so that what was typed does too.
let sizer;

const parts = document.getElementById("turn-parts");

function bounds(form) {
  return [Number(form.dataset.least), Number(form.dataset.most)];
}

function turnOf({ dataset: { least, most, allIn = most, step, price = 0, pot, preflop } }) {
  const figures = Object.entries({ least, most, allIn, step, price, pot });
  const numbers = Object.fromEntries(figures.map(([name, text]) => [name, Number(text)]));
  return { ...numbers, isPreflop: preflop !== undefined };
}

function makeSizer({ least, most, step }) {
  const made = parts.content.querySelector(".sizer").cloneNode(true);
  // The last step may overshoot, so that the slider reaches the exact most.
  const max = least + Math.ceil((most - least) / step) * step;
  Object.assign(made.querySelector("[type=range]"), { min: least, max, step });
  made.querySelector("[type=range]").disabled = least === most;
  return made;
}

function drawSizes(form) {
  const [row, turn] = [sizer.querySelector(".sizes"), turnOf(form)];
  if (row.dataset.drawn === ownSizes()) return;
  row.dataset.drawn = ownSizes();
  const buttons = quickSizes(turn).map(({ kind, label, to }) => {
    const button = document.createElement("button");
    button.dataset.kind = kind;
    const disabled = to < turn.least || to > turn.most;
    return Object.assign(button, { type: "button", value: to, textContent: label, disabled });
  });
  row.replaceChildren(...buttons);
}

// To the next whole big blind.
function stepped(form, way) {
  const [least, most] = bounds(form);
  const blinds = (typedAmount(form) ?? least) / bigBlind();
  const next = way > 0 ? Math.floor(blinds) + 1 : Math.ceil(blinds) - 1;
  return Math.max(least, Math.min(next * bigBlind(), most));
}

function typedAmount(form) {
  const typed = form.elements.amount.value.trim();
  if (typed === suggested.text) return suggested.amount;
  const counting = { isMoney, inBlinds: countsInBigBlinds(), bigBlind: bigBlind(), symbol };
  return readAmount(typed, { ...counting, bounds: bounds(form) });
}

function fill(form, amount) {
  const text = countsInBigBlinds()
    ? formatAmount(amount)
    : plainly(amount).replace(".", decimalMark);
  suggested = { id: form.id, text, amount };
  form.elements.amount.value = text;
}

function plainly(amount) {
  return isMoney ? (amount / 100).toFixed(2) : String(amount);
}

// The button offers only what is legal, and otherwise says what would be.
function offer(form, amount) {
  const [least, most] = bounds(form);
  if (amount === null) return ["none", "", false];
  if (amount < least) return ["least", formatAmount(least), false];
  if (amount > most) return ["most", formatAmount(most), false];
  return [form.elements.do.value, formatAmount(amount), true];
}

// Words that are the same keep their elements, and so a finger that is on them.
function write(button, kind, label) {
  const words = parts.content.querySelector(`[data-offer=${kind}]`).cloneNode(true);
  words.querySelector("b")?.append(label);
  if (button.innerHTML !== words.innerHTML) button.replaceChildren(...words.childNodes);
}

function follow(form) {
  const amount = typedAmount(form);
  const [kind, label, isLegal] = offer(form, amount);
  const isAllIn = isLegal && amount === turnOf(form).allIn;
  const button = form.querySelector(".raise");
  write(button, kind, label);
  button.classList.toggle("all-in", isAllIn);
  button.disabled = !isLegal;
  form.elements.amount.setAttribute("aria-invalid", !isLegal);
  for (const size of form.querySelectorAll(".sizes button")) {
    size.ariaPressed = Number(size.value) === amount;
  }

  const slider = form.querySelector("[type=range]");
  const spoken = isAllIn ? filled(parts.dataset.goesAllIn, { choice: label }) : label;
  if (amount !== null) slider.ariaValueText = spoken;
  if (amount !== null) slider.value = amount >= Number(form.dataset.most) ? slider.max : amount;
  slider.style.setProperty("--share", (slider.value - slider.min) / (slider.max - slider.min || 1));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest(".sizing");
  if (!form) return;
  if (target.type === "range") fill(form, Math.min(target.value, form.dataset.most));
  follow(form);
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".sizer button")) return;
  const { form, dataset, value } = target;
  fill(form, dataset.steps ? stepped(form, Number(dataset.steps)) : Number(value));
  follow(form);
});

// An update of this turn takes the controls out, and puts back the server's label.
function equip() {
  const form = document.querySelector(".sizing");
  if (!form) return;
  const isNew = form.id !== suggested.id;
  if (isNew) sizer = makeSizer(turnOf(form));
  if (sizer.parentNode !== form) {
    form.querySelector(".sizer")?.remove();
    form.querySelector(".raise").before(sizer);
  }
  drawSizes(form);
  if (isNew) fill(form, openingSize(turnOf(form)));
  follow(form);
}

// A stylesheet cannot read the page's words by itself.
parts.parentElement.style.setProperty("--all-in", JSON.stringify(parts.dataset.allIn));

onUpdate(equip);
// Sizes that are saved in mid-turn count at once.
const sizesBox = document.querySelector(".quick-sizes");
if (sizesBox) new MutationObserver(equip).observe(sizesBox, { childList: true });

// The same digits would now mean another amount.
document.addEventListener("preferences:changed", ({ detail }) => {
  const form = document.querySelector(".sizing");
  if (!form || detail !== "big_blinds") return;
  fill(form, openingSize(turnOf(form)));
  follow(form);
});

// Send exactly what the button says. In big blinds the server must not guess at the rest.
document.addEventListener(
  "htmx:ws:before:message:outgoing",
  ({ detail: { message } }) => {
    const form = document.querySelector(".sizing");
    if (!form || !["bet", "raise"].includes(message.values.do)) return;
    const amount = typedAmount(form);
    if (amount !== null) message.values.amount = plainly(amount);
    else if (countsInBigBlinds()) message.values.amount += " BB";
  },
  { capture: true },
);

// A disabled button would swallow Enter without a word. The server refuses it with the reason.
document.addEventListener("keydown", ({ key, target, isComposing }) => {
  const isRefused = target.matches(".sizing [aria-invalid=true]");
  if (key === "Enter" && isRefused && !isComposing) target.form.requestSubmit();
});

// Typing replaces the suggested amount rather than adding to it.
document.addEventListener("focusin", ({ target }) => {
  if (target.name === "amount") target.select();
});
