// The client seeds that this browser has drawn, and which deals each is good for.

import { deckOf } from "./cards.js";
import { read, write } from "./pocket.js";
import { isSealed, readDealId } from "./scene.js";
import { bytesToHex, sign } from "./shuffle.js";

const RANDOM_BYTES = 16;
// A page that has fallen many deals behind must still know an old seed for its own.
const MOST_DRAWS = 100;
const SWAP_MS = 60_000;
// No honest table gets through this many decks so soon.
const RUSH = { decks: 3, ms: 10_000 };

// The rest of the 64 characters are a space and the random digits.
export const LONGEST_WORDS = 64 - 1 - 2 * RANDOM_BYTES;

const draws = () => read("draws", []);
const wasPlayed = (dealId) => read("played", []).includes(dealId);
const isFor = (draw, deck) => deckOf(draw.deck) === deckOf(deck);

// Only the newest for a deal counts, or the table could pick the one that it liked. And only for
// the deck that was announced, or it could pass a second deck off as one of the other size.
export function drawFor(dealId, deck) {
  return draws().findLast((draw) => draw.deals.includes(dealId) && isFor(draw, deck));
}

export function isOwnSeed(seed) {
  return draws().some((draw) => draw.seed === seed);
}

export function notePlayed(dealId) {
  if (!wasPlayed(dealId)) write("played", [...read("played", []), dealId].slice(-MOST_DRAWS));
}

// Tabs share the draws, so the second to ask gets the seed that the first drew.
export function seedToGive(scene) {
  // A tab that lags behind another must not replace the seed for the deal after this one.
  if (wasPlayed(scene.coming)) return undefined;
  const [known, words] = [drawFor(scene.coming, scene.deck), read("words", "")];
  const after = scene.deal?.number;
  const isUnused = known && (known.deals[0] === scene.coming || known.after === after);
  if (isUnused && !known.hasLeft && known.words === words) return known.seed;

  const [earlier, deals] = [draws(), dealsAnnounced(scene)];
  const draw = { words, deals, after, deck: scene.deck, table: scene.table, at: Date.now() };
  draw.isAnotherTry = isAnotherTry(scene);
  const keep = (digits) => {
    draw.seed = `${words} ${digits}`.trim();
    return write("draws", [...earlier, draw].slice(-MOST_DRAWS));
  };
  // If it cannot be stored, the next page would follow the same seed with the same digits.
  if (!keep(digitsAfter(earlier.at(-1), scene.coming))) keep(randomDigits());
  return draw.seed;
}

// Two tabs draw at the same instant, and have no lock, so they must arrive at the same digits.
function digitsAfter(last, dealId) {
  const bytes = sign(secret(), JSON.stringify([last?.seed, dealId]));
  return bytesToHex(bytes.slice(0, RANDOM_BYTES));
}

// It never leaves the browser.
export function secret() {
  if (!read("secret")) write("secret", randomDigits());
  return read("secret");
}

function randomDigits() {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(RANDOM_BYTES)));
}

// Whether the table has just dropped a deck whose cards it could tell from the seeds. A restart does
// that, but so would a table that cut the connection, or feigned a hand, until it liked the cards.
// A change of game may bring one deck of the other size.
function isAnotherTry({ table, coming, deck, deal }) {
  const since = (ms) => draws().filter((it) => it.table === table && Date.now() - it.at < ms);
  const last = since(Infinity).findLast((draw) => isFor(draw, deck));
  const isForNewWords = last?.deals[0] === coming && !last.hasLeft;
  if (isForNewWords) return last.isAnotherTry;
  const noHandSince = ({ after }) => (deal?.number ?? 0) <= (after ?? 0);
  if (since(SWAP_MS).some((draw) => isFor(draw, deck) && noHandSince(draw))) return true;
  return since(RUSH.ms).filter(({ deals }) => !deals.some(wasPlayed)).length >= RUSH.decks;
}

// An open seed may retire before the deal, and the hash of the next is known by now.
function dealsAnnounced({ coming, nextSeed }) {
  return isSealed(coming) ? [coming] : [coming, `${readDealId(coming).table}:${nextSeed}:0`];
}

export function leaveSeat() {
  write(
    "draws",
    draws().map((draw) => ({ ...draw, hasLeft: true })),
  );
}
