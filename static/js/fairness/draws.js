// The client seeds that this browser has drawn, and which deals each is good for.

import { isSealed, readDealId } from "./scene.js";

const RANDOM_BYTES = 16;
// A page that has fallen many deals behind must still know an old seed for its own.
const MOST_DRAWS = 100;

// The rest of the 64 characters are a space and the random digits.
export const LONGEST_WORDS = 64 - 1 - 2 * RANDOM_BYTES;

// Only the newest for a deal counts, or the table could pick the one that it liked.
function drawFor(book, dealId) {
  return book.draws.findLast((draw) => draw.deals.includes(dealId));
}

export function seedFor(book, dealId) {
  return drawFor(book, dealId)?.seed;
}

// Tabs share the notebook, so the second to ask gets the seed that the first drew.
export function seedToGive(book, scene) {
  // A tab that lags behind another must not replace the seed for the deal after this one.
  if (book.notes.some(({ id }) => id === scene.coming)) return undefined;
  const known = drawFor(book, scene.coming);
  const after = scene.deal?.number;
  const isUnused = known && (known.deals[0] === scene.coming || known.after === after);
  if (isUnused && !known.hasLeft && known.words === book.words) return known.seed;

  const bytes = crypto.getRandomValues(new Uint8Array(RANDOM_BYTES));
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const draw = {
    seed: `${book.words} ${digits}`.trim(),
    words: book.words,
    deals: dealsAnnounced(scene),
    after,
  };
  book.draws = [...book.draws, draw].slice(-MOST_DRAWS);
  return draw.seed;
}

// An open seed may retire before the deal, and the hash of the next is known by now.
function dealsAnnounced({ coming, nextSeed }) {
  return isSealed(coming) ? [coming] : [coming, `${readDealId(coming).table}:${nextSeed}:0`];
}

export function leaveSeat(book) {
  for (const draw of book.draws) draw.hasLeft = true;
}
