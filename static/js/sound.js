// Short tones, made on the spot. A browser allows them only after a tap or a key.

let audio;

function unlock() {
  if (!window.AudioContext) return;
  // Or an iPhone's silent switch mutes the call to act. It may stop other apps' sound, so only here.
  if (navigator.audioSession) {
    const isWanted = document.querySelector("[data-sound] .room");
    navigator.audioSession.type = isWanted ? "playback" : "auto";
  }
  audio ??= new AudioContext();
  // iOS suspends it again whenever the page has been in the background.
  if (audio.state !== "running") audio.resume();
}

export function chime(pitches) {
  if (audio?.state !== "running" || !document.documentElement.hasAttribute("data-sound")) return;
  pitches.forEach((frequency, index) => {
    const at = audio.currentTime + index * 0.13;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.25, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(at + 0.35);
  });
}

document.addEventListener("click", unlock);
document.addEventListener("keydown", unlock);
