// Shuffle 1, the open seed.

import { deckOf } from "./cards.js";
import { seedLines, shuffle } from "./shuffle.js";

// The working, whose `order` is the whole deck, and a test of one card against it.
export function openSeed(tableSeed, dealId, clientSeeds, size) {
  const work = shuffle(deckOf(size), tableSeed, `${dealId}\n${seedLines(clientSeeds)}`);
  return { ...work, faultOf: (card, turn) => (work.order[turn] === card ? "" : "not-dealt") };
}
