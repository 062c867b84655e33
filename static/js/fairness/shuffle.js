// What both shuffles of docs/reference/shuffle.md share. Plain HTTP has no crypto.subtle.

import { hmac } from "../../vendor/noble-hashes-2.5.1/hmac.js";
import { sha256 } from "../../vendor/noble-hashes-2.5.1/sha2.js";
import { bytesToHex, utf8ToBytes } from "../../vendor/noble-hashes-2.5.1/utils.js";

export { bytesToHex };

const TURNS = [...Array(52).keys()];

export function hashOf(text) {
  return bytesToHex(sha256(utf8ToBytes(text)));
}

export function sign(key, message) {
  return hmac(sha256, utf8ToBytes(key), utf8ToBytes(message));
}

// A line break would let one player's seed pose as another's.
export function isClientSeed(text) {
  return typeof text === "string" && /^[ -~]{1,64}$/.test(text);
}

// `clientSeeds` is an object with a key for each seat.
export function seedLines(clientSeeds) {
  const seats = Object.keys(clientSeeds).sort((one, other) => one - other);
  return seats.map((seat) => `${seat}:${clientSeeds[seat]}`).join("\n");
}

// The items in a new `order`, with the working.
export function shuffle(items, secret, message) {
  const handKey = bytesToHex(sign(secret, message));
  const [order, blocks, swaps, unread] = [[...items], [], [], []];

  function nextByte() {
    if (!unread.length) {
      const block = sign(handKey, String(blocks.length));
      blocks.push(bytesToHex(block));
      unread.push(...block);
    }
    return unread.shift();
  }

  for (let top = order.length - 1; top > 0; top--) {
    const choices = top + 1;
    const bytes = [nextByte()];
    // Bytes past the last whole multiple would favour the low places.
    while (bytes.at(-1) >= 256 - (256 % choices)) bytes.push(nextByte());
    const pick = bytes.at(-1) % choices;
    [order[top], order[pick]] = [order[pick], order[top]];
    swaps.push({ top, bytes, pick });
  }
  return { message, handKey, blocks, swaps, order };
}

// For each seat, the `board` and the `secondBoard`: the ways that its cards can have been dealt,
// each as their turns to leave the deck. `seats` are in dealing order.
export function turnsDue(seats, holeCards, isDoubleBoard) {
  const dealt = TURNS.slice(0, seats.length * holeCards);
  const rest = TURNS.slice(dealt.length);
  const holes = seats.map((seat, first) => [
    seat,
    [dealt.filter((turn) => turn % seats.length === first)],
  ]);
  // A hand is run twice from before the flop, on it, or on the turn. A double board shares no card.
  const shared = isDoubleBoard ? [0] : [0, 3, 4];
  const secondBoard = shared.map((out) => [...rest.slice(0, out), ...rest.slice(5, 10 - out)]);
  return { ...Object.fromEntries(holes), board: [rest.slice(0, 5)], secondBoard };
}

export function isSeat(whose) {
  return /^\d+$/.test(whose);
}

// Every way to take `count` of the items. Cards that are shown singly can be in any order.
function picks(items, count) {
  if (!count) return [[]];
  const without = (item) => items.filter((other) => other !== item);
  return items.flatMap((item) => picks(without(item), count - 1).map((rest) => [item, ...rest]));
}

// Each card that `whose` was seen with, its `turn`, and the `code` of any fault that `faultOf` finds.
export function checkCards(due, whose, cards, faultOf) {
  const check = (turns) =>
    cards.map((card, index) => {
      const turn = turns[index];
      return { whose, card, turn, code: turn === undefined ? "one-too-many" : faultOf(card, turn) };
    });
  const faults = (checked) => checked.filter(({ code }) => code).length;
  const whole = Object.hasOwn(due, whose) ? due[whose] : [[]];
  const isPartlyShown = isSeat(whose) && cards.length < whole[0].length;
  const ways = (isPartlyShown ? picks(whole[0], cards.length) : whole).map(check);
  return ways.reduce((best, way) => (faults(way) < faults(best) ? way : best));
}
