// Lets the player hear the volume while they set it.

import { play, unlock } from "../sound.js";
import { SOUNDS } from "./things.js";

const APART_MS = 180;

let isDue = false;

document.getElementById("preferences").addEventListener("input", async ({ target }) => {
  if (target.name === "volume") document.documentElement.dataset.volume = target.value;
  else if (target.name !== "sound") return;
  await unlock();
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    play(SOUNDS.chips);
  }, APART_MS);
});
