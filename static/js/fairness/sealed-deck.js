// Shuffle 2, the sealed deck.

import { deckOf } from "./cards.js";
import { bytesToHex, hashOf, seedLines, shuffle } from "./shuffle.js";

// The site sends them end to end, in base64. Anything else gives none.
export function unpackLeaves(packed) {
  try {
    const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
    return bytesToHex(bytes).match(/.{1,64}/g) ?? [];
  } catch {
    return [];
  }
}

export function fitsSeal(leaves, seal, size) {
  return leaves.length === 2 * deckOf(size).length && hashOf(leaves.join("\n")) === seal;
}

// The place's leaf, and the card's.
export function leavesOf({ place, card, salt }) {
  return ["place", "card"].map((kind) => hashOf(`${kind}:${place}:${card}:${salt}`));
}

// The working, whose `order` is the places as they are dealt, and a test of one card against the
// `leaves`, which must already fit the seal.
export function sealedDeck(seal, clientSeeds, leaves = [], openings = [], size = undefined) {
  const deck = deckOf(size);
  const work = shuffle(deck.keys(), seal, seedLines(clientSeeds));

  function faultOf(card, turn) {
    if (!deck.includes(card)) return "not-in-deck";
    const opening = openings.find((each) => each?.card === card);
    if (!/^[0-9a-f]{32}$/.test(opening?.salt)) return "no-salt";
    if (opening.place !== work.order[turn]) return "wrong-place";
    const [ofPlace, ofCard] = leavesOf(opening);
    if (ofPlace !== leaves[opening.place]) return "not-sealed";
    return ofCard === leaves[deck.length + deck.indexOf(card)] ? "" : "two-places";
  }

  return { ...work, faultOf };
}
