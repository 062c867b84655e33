// Calls the player when their turn comes, when time is short, and when a seat waits for them.

import "./notifications/looking.js";
import "./notifications/offers.js";
import { chime } from "./sound.js";
import { readClock } from "./tables/clock.js";
import { onUpdate } from "./updates.js";

const { words } = fairfelt;
const SHORT_SECONDS = 5;
const TURN = { title: words.yourTurn, pitches: [660, 880], buzz: [120] };
const SHORT = { title: words.littleTime, pitches: [990, 990, 990], buzz: [90, 60, 90, 60, 90] };
const SEAT = { title: words.seatIsFree, pitches: [523, 659, 784], buzz: [120, 80, 120] };
const SUMMONS = { ...SEAT, title: words.seatIsReady };

const plainTitle = document.title;
const made = new Set();

// What needs the player now, and a key that is new each time that it should call again.
function need() {
  const turn = document.querySelector("#turn form");
  if (turn) {
    const clock = readClock();
    if (clock?.seconds <= SHORT_SECONDS) return [SHORT, `${turn.id} short ${clock.onBank}`];
    return [clock?.onBank ? { title: SHORT.title } : TURN, turn.id];
  }
  if (document.querySelector("[data-tie=to_act]")) return [TURN, "elsewhere"];
  if (document.querySelector("[data-tie=seat_held], #tools [value=sit]")) return [SEAT, "seat"];
  if (document.querySelector("[data-summons]")) return [SUMMONS, "summons"];
  return [];
}

function call() {
  const [signal, key] = need();
  const title = signal ? `${signal.title} · ${plainTitle}` : plainTitle;
  if (document.title !== title) document.title = title;
  if (!signal) made.clear();
  if (!signal?.pitches || made.has(key)) return;
  made.add(key);
  chime(signal.pitches);
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(signal.buzz);
  document.dispatchEvent(new CustomEvent("attention", { detail: signal.title }));
}

onUpdate(call);
setInterval(call, 250);
