// Dealer's choice: one tap opens the list of games, and one more picks and gives the felt back.

import { onUpdate } from "../updates.js";
import { say } from "./announce.js";
import { closeSheet } from "./sheet.js";

let wasAsked = false;

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-shows-games]")) document.getElementById("mix").scrollIntoView();
  else if (target.closest("#mix [aria-pressed=false]")) closeSheet();
});

onUpdate(() => {
  const question = document.querySelector(".ahead.asked");
  if (question && !wasAsked) say(question.textContent);
  wasAsked = question !== null;
});
