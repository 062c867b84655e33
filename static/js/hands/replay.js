// Steps through a hand. The server has drawn what each step changes on the felt.

import { followFelt } from "../felt/follow.js";
import { filled } from "../wording.js";
import { writeInBigBlinds } from "./big-blinds.js";
import { patch } from "./patch.js";

const STEP_MS = 1200;

const replay = document.querySelector(".replay");
const caption = replay.querySelector(".caption");
const slider = replay.querySelector("[type=range]");
const playButton = replay.querySelector("[data-plays]");
const moveButtons = replay.querySelectorAll("[data-move]");
const storyBox = document.querySelector(".story-box");
const told = [...storyBox.querySelectorAll("li")];
const last = told.length - 1;
let current = 0;
let timer;

if (document.documentElement.hasAttribute("data-big-blinds")) {
  const steps = [...replay.querySelectorAll("template")].map(({ content }) => content);
  for (const root of [replay, ...steps]) writeInBigBlinds(root, Number(replay.dataset.bigBlind));
}

const byId = (parts) => Object.fromEntries([...parts].map((part) => [part.id, part]));
const frames = [
  byId(
    replay.querySelector(".felt").cloneNode(true).querySelectorAll(".felt > [id], .place > [id]"),
  ),
];
for (const { content } of replay.querySelectorAll("template")) {
  frames.push({ ...frames.at(-1), ...byId(content.children) });
}

function show(wanted) {
  const isJump = wanted !== current + 1;
  current = Math.max(0, Math.min(wanted, last));
  for (const [id, part] of Object.entries(frames[current]))
    patch(document.getElementById(id), part);
  followFelt({ isJump });
  const step = told[current];
  for (const each of told) each.ariaCurrent = each === step ? "step" : null;
  // The blinds are on the felt, and would not fit here.
  const lines = current ? [...step.children] : [step.firstElementChild];
  caption.replaceChildren(...lines.map((line) => line.cloneNode(true)));
  storyBox.scrollTop = step.offsetTop - storyBox.clientHeight / 2;
  slider.value = current;
  slider.ariaValueText = filled(slider.dataset.step, { number: current + 1, total: told.length });
  // Not `disabled`, which would throw the keyboard's focus out at either end.
  for (const button of moveButtons)
    button.ariaDisabled = !told[current + Number(button.dataset.move)];
}

function pause() {
  clearInterval(timer);
  timer = undefined;
  playButton.textContent = playButton.dataset.plays;
}

function advance() {
  show(current + 1);
  if (current === last) pause();
}

function playOrPause() {
  if (timer) return pause();
  timer = setInterval(advance, STEP_MS);
  playButton.textContent = playButton.dataset.pauses;
  if (current === last) show(0);
  else advance();
}

function goTo(wanted) {
  pause();
  show(wanted);
}

playButton.addEventListener("click", playOrPause);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
for (const button of moveButtons) {
  button.addEventListener("click", () => goTo(current + Number(button.dataset.move)));
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isOurs = target.matches("body, .replay *, .story-box");
  if (!isOurs || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const wanted = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: last }[key];
  if (wanted !== undefined) goTo(wanted);
  else if (key === " " && !target.matches("button")) playOrPause();
  else return;
  event.preventDefault();
});

show(0);
