// What a table may not do between two updates of one unbroken connection. Each of these would
// let it choose among decks after it had seen the client seeds.

import { dealingOrder, deckOf } from "./cards.js";
import { isSealed, readDealId } from "./scene.js";

const sizeOf = ({ deck }) => deckOf(deck).length;

export function isNewDeal(before, now) {
  return Boolean(now.deal) && now.deal.number !== before.deal?.number;
}

// The scene, with the `seals` that have been shown since the last deal, by the size of their deck.
export function withSeals(before, now) {
  const earlier = before && !isNewDeal(before, now) && before.seals;
  const shown = isSealed(now.coming) && { [sizeOf(now)]: now.coming };
  return { ...now, seals: { ...earlier, ...shown } };
}

export function brokenPromises(before, now) {
  if (!before.held || !now.held) return [];
  const isDealt = isNewDeal(before, now);
  if (isDealt && now.seat !== before.seat) return [{ code: "wrong-players" }];
  if (isDealt && now.deal.deck !== before.deck) return [{ code: "deck-changed" }];
  // The operator may set a table to the other shuffle between hands.
  if (!isDealt && isSealed(before.coming) !== isSealed(now.coming)) return [];
  const code = (isSealed(before.coming) ? ofSeal : ofOpenSeed)(before, now, isDealt);
  return code ? [{ code }] : [];
}

// A change of game may need the other deck, but there is only one seal of each for a deal.
function ofSeal(before, now, isDealt) {
  const isSameDeck = isDealt || sizeOf(now) === sizeOf(before);
  const due = isSameDeck ? before.coming : (before.seals[sizeOf(now)] ?? now.coming);
  return (isDealt ? now.deal.id : now.coming) === due ? undefined : "seal-changed";
}

function ofOpenSeed(before, now, isDealt) {
  const [was, { table, hash }] = [before.coming, now.coming].map(readDealId);
  const isRetired = hash !== was.hash;
  const nonce = isRetired ? 0 : was.nonce;
  if (isRetired ? hash !== before.nextSeed : now.nextSeed !== before.nextSeed) {
    return "next-seed-swapped";
  }
  if (isDealt && now.deal.id !== `${was.table}:${hash}:${nonce}`) return "not-announced";
  const isInOrder = now.coming === `${table}:${hash}:${nonce + (isDealt ? 1 : 0)}`;
  return isInOrder && table === was.table ? undefined : "wrong-nonce";
}

// These two need no earlier scene. An invented player's client seed would be the table's to pick.
export function wrongPlayers({ deal, faceUp, button }) {
  if (deal.isOver) return [];
  const dealtIn = Object.keys(faceUp).map(Number).filter(Boolean);
  const order = dealingOrder(dealtIn, button || deal.seats.at(-1));
  return String(order) === String(deal.seats) ? [] : [{ code: "wrong-players" }];
}

// No proof is waited for, since a hand that is called off has none.
export function wrongGame({ deal, hole, faceUp }) {
  const deck = deckOf(deal.deck);
  const card = [hole, ...Object.values(faceUp)].flat().find((each) => !deck.includes(each));
  if (card) return [{ code: "not-in-deck", card }];
  return hole.length && hole.length !== deal.holeCards ? [{ code: "wrong-hole-cards" }] : [];
}
