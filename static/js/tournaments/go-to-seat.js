// Takes the player to the seat that a tournament or a move has given them. Where the page stays,
// its banner does the calling: in a hidden tab until it is shown, and while a form is filled in.

import { goTo } from "../navigate.js";
import { onUpdate } from "../updates.js";

// If the table sends them straight back, as a closed site would, they are not bounced to and fro.
const AGAIN_AFTER_MS = 60_000;

let hasTyped = false;
let isLeaving = false;

function wasJustTried(address) {
  try {
    const last = JSON.parse(sessionStorage.getItem("summons"));
    if (last?.address === address && Date.now() - last.at < AGAIN_AFTER_MS) return true;
    sessionStorage.setItem("summons", JSON.stringify({ address, at: Date.now() }));
    return false;
  } catch {
    return location.href === address;
  }
}

function answer() {
  const address = document.querySelector("[data-summons]")?.href;
  if (!address || isLeaving || hasTyped || document.hidden || wasJustTried(address)) return;
  isLeaving = true;
  goTo(address);
}

document.addEventListener("input", ({ target }) => {
  hasTyped ||= Boolean(target.form && target.closest(".page"));
});
document.addEventListener("visibilitychange", answer);
onUpdate(answer);
