// Shows a list of steps one at a time. Without this, the whole list is on the page.

import { filled } from "../wording.js";

const box = document.querySelector(".steps");
const steps = [...box.querySelector("ol").children];
const buttons = box.querySelector(".step-buttons");
const count = box.querySelector(".step-count");
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };
let current = 0;

function show() {
  for (const step of steps) step.classList.toggle("current", step === steps[current]);
  count.textContent = filled(count.dataset.step, { number: current + 1, total: steps.length });
  // Not `disabled`, which would throw the keyboard's focus out at either end.
  for (const button of buttons.querySelectorAll("button")) {
    button.setAttribute("aria-disabled", !steps[current + Number(button.dataset.move)]);
  }
}

function move(by) {
  if (!steps[current + by]) return;
  current += by;
  show();
  const words = [count, ...steps[current].querySelector(".step-words").children];
  box.querySelector("[role=status]").textContent = words.map((part) => part.textContent).join(". ");
}

buttons.addEventListener("click", ({ target }) => {
  if (target.dataset.move) move(Number(target.dataset.move));
});

buttons.addEventListener("keydown", ({ key, altKey, metaKey }) => {
  if (key in ARROWS && !altKey && !metaKey) move(ARROWS[key]);
});

box.classList.add("one-at-a-time");
buttons.hidden = false;
show();
