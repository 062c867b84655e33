// Keeps the felt's places and chips in step with the page, and acts out each change that is seen.

import { lay } from "./chips.js";
import { landAll } from "./flights.js";
import { actOut } from "./moments.js";
import { spread } from "./places.js";
import { readFelt } from "./reading.js";
import { markStates } from "./states.js";

let before;

function layChips({ seats, pot, bets, paidTo }) {
  for (const seat of seats.values()) lay(seat.element.querySelector(":scope > .bet"), seat.bet);
  const label = document.querySelector("#pot p");
  if (label) lay(label, paidTo ? 0 : Math.max(0, pot - bets));
}

// After a jump, such as a reconnection, nobody saw how things came to be as they are.
export function followFelt({ isJump }) {
  const isSeen = before !== undefined && !isJump && !document.hidden;
  const now = readFelt();
  const isSameHand = isSeen && now.hand === before.hand;
  spread({ isSeen, isInHand: isSameHand && Boolean(now.pot || now.paidTo) });
  markStates();
  layChips(now);
  if (isSeen) actOut(before, now);
  else landAll();
  before = now;
}

document.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
  // Only a new connection is sent the whole log.
  followFelt({ isJump: /id="log"[^>]*innerHTML/.test(detail.message.data) });
});
followFelt({ isJump: true });
