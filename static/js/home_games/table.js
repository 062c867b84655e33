// A home game's table: the way in, the offer to start a clock, and the way out once it closes.

import { secondsLeft } from "../countdown.js";
import { goTo } from "../navigate.js";
import { openSheet } from "../tables/sheet.js";
import { onUpdate } from "../updates.js";
import "./game-fields.js";

// Long enough for the last proof to arrive, so that the last hand is checked.
const LINGER_MS = 1500;

function arrive() {
  if (location.hash !== "#invite") return;
  history.replaceState(null, "", location.pathname);
  openSheet("game");
}

function follow() {
  const offer = document.querySelector("[data-shows-later]");
  if (offer) offer.hidden = secondsLeft(offer) > 0;
  const onward = document.querySelector("[data-leads-on]");
  if (onward) setTimeout(goTo, LINGER_MS, onward.href);
}

// A phone's sheet is short, so what unfolds in it starts out of sight.
const invitation = document.getElementById("invite-friends");
const reveal = ({ target }) => target.lastElementChild.scrollIntoView({ block: "nearest" });
invitation.addEventListener("toggle", reveal, true);

arrive();
onUpdate(follow);
setInterval(follow, 500);
