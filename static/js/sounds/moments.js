// Gives what happens on the felt its sound, for someone who is there to see it.

import { play } from "../sound.js";
import { SOUNDS } from "./things.js";

// Several at once, as after a stall, would only add up to a bang.
const APART_MS = 90;

const playedAt = new Map();
// Until it is, what arrives is a new connection's copy of things that have already happened.
let isCurrent = false;

document.addEventListener("socket:current", () => {
  isCurrent = true;
});

document.addEventListener("socket:down", () => {
  isCurrent = false;
});

document.addEventListener("felt:moment", ({ detail: moment }) => {
  const now = performance.now();
  if (!isCurrent || document.hidden || now - playedAt.get(moment) < APART_MS) return;
  playedAt.set(moment, now);
  if (moment in SOUNDS) play(SOUNDS[moment]);
});
