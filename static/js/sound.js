// Plays sounds at the player's volume. A browser allows them only after a tap or a key.

import { tone } from "./sounds/instruments.js";

const root = document.documentElement;
let audio;

export async function unlock() {
  if (!window.AudioContext) return;
  // Or an iPhone's silent switch mutes the call to act. It may stop other apps' sound, so only here.
  if (navigator.audioSession) {
    const isWanted = document.querySelector("[data-sound] .room");
    navigator.audioSession.type = isWanted ? "playback" : "auto";
  }
  audio ??= new AudioContext();
  // iOS suspends it again whenever the page has been in the background.
  if (audio.state !== "running") await audio.resume();
}

// A sound is a function of the node that it plays into and the time at which it starts.
export function play(sound) {
  if (audio?.state !== "running" || !root.hasAttribute("data-sound")) return;
  // The ear hears even steps of gain as large at first and then as small.
  const volume = new GainNode(audio, { gain: (root.dataset.volume / 100) ** 1.5 });
  volume.connect(audio.destination);
  sound(volume, audio.currentTime + 0.01);
}

export function chime(pitches) {
  play((out, at) => {
    pitches.forEach((pitch, index) => {
      tone(out, at + index * 0.13, {
        pitch,
        level: 0.42,
        rise: 0.01,
        length: 0.4,
        type: "triangle",
      });
    });
  });
}

document.addEventListener("click", unlock);
document.addEventListener("keydown", unlock);
