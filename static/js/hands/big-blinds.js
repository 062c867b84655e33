// The felt's parts are drawn in money or chips. This rewrites a replay's, for a player who counts in
// big blinds.

import { writeBlinds } from "../tables/read-amount.js";

export function writeInBigBlinds(root, bigBlind) {
  for (const amount of root.querySelectorAll("data")) {
    amount.textContent = writeBlinds(Number(amount.value), bigBlind);
  }
}
