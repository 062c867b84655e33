// What a table may not do between two updates of one unbroken connection. Each of these would
// let it choose among decks after it had seen the client seeds.

import { dealingOrder } from "./cards.js";
import { isSealed, readDealId } from "./scene.js";

export function isNewDeal(before, now) {
  return Boolean(now.deal) && now.deal.number !== before.deal?.number;
}

export function brokenPromises(before, now) {
  if (!before.held || !now.held) return [];
  const isDealt = isNewDeal(before, now);
  if (isDealt && now.seat !== before.seat) return [{ code: "wrong-players" }];
  // The operator may set a table to the other shuffle between hands.
  if (!isDealt && isSealed(before.coming) !== isSealed(now.coming)) return [];
  const code = (isSealed(before.coming) ? ofSeal : ofOpenSeed)(before, now, isDealt);
  return code ? [{ code }] : [];
}

function ofSeal(before, now, isDealt) {
  return (isDealt ? now.deal.id : now.coming) === before.coming ? undefined : "seal-changed";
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

// This one needs no earlier scene. An invented player's client seed would be the table's to pick.
export function wrongPlayers({ deal, faceUp, button }) {
  if (deal.isOver) return [];
  const dealtIn = Object.keys(faceUp).map(Number).filter(Boolean);
  const order = dealingOrder(dealtIn, button || deal.seats.at(-1));
  return String(order) === String(deal.seats) ? [] : [{ code: "wrong-players" }];
}
