// The clock of the player to act: the decision's time first, and then their bank.

import { secondsLeft } from "../countdown.js";
import { onUpdate } from "../updates.js";
import { filled } from "../wording.js";

export function readClock() {
  const clock = document.querySelector(".clock");
  if (!clock) return null;
  const [left, bank] = [secondsLeft(clock), Number(clock.dataset.bank)];
  const onBank = bank > 0 && left <= bank;
  const [seconds, outOf] = onBank ? [left, bank] : [left - bank, Number(clock.dataset.decision)];
  return { clock, bank, onBank, seconds, share: seconds / outOf };
}

function draw() {
  const { clock, bank, onBank, seconds, share } = readClock() ?? {};
  if (!clock) return;
  const { words } = fairfelt;
  const text = filled(onBank ? words.onBank : words.onClock, { seconds: Math.ceil(seconds) });
  if (clock.textContent !== text) clock.textContent = text;
  clock.classList.toggle("on-bank", onBank);
  clock.dataset.reserve = bank && !onBank ? ` +${Math.round(bank)}` : "";
  for (const bar of [clock, document.querySelector(".dock")])
    bar?.style.setProperty("--share", share.toFixed(2));
}

onUpdate(draw);
setInterval(draw, 250);
