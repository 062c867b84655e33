// A passing message goes by itself, or at a tap. A refusal also goes with its turn.

import { onUpdate } from "./updates.js";

const SHOWN_MS = 7000;

const notice = document.getElementById("notice");
let turn;
let shown;
let timer;

const clear = () => notice.replaceChildren();

notice.addEventListener("click", clear);

onUpdate(() => {
  const now = document.querySelector("#turn form")?.id;
  if (turn && now !== turn) notice.querySelector(".refused")?.remove();
  turn = now;
  if (notice.firstElementChild === shown) return;
  shown = notice.firstElementChild;
  clearTimeout(timer);
  if (shown) timer = setTimeout(clear, SHOWN_MS);
});
