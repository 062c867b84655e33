// The form's texts for a made-up hand of each shuffle: seat 1 folds on the flop to seat 4.

import { DECK } from "../cards.js";
import { openSeed } from "../open-seed.js";
import { leavesOf, sealedDeck } from "../sealed-deck.js";
import { hashOf, seedLines, shuffle, turnsDue } from "../shuffle.js";

const CLIENT_SEEDS = { 1: "my lucky words", 4: "none" };
const DUE = turnsDue([4, 1], 2);
const [OWN, FLOP] = [DUE[1][0], DUE.board[0].slice(0, 3)];

function dealt(deck) {
  const [own, board] = [OWN, FLOP].map((turns) => turns.map((turn) => deck[turn]).join(" "));
  const game = { hole: "2", deck: String(DECK.length) };
  return { clients: seedLines(CLIENT_SEEDS), button: "1", ...game, cards: `1:${own}`, board };
}

function sealed() {
  const { order } = shuffle(DECK, "example", "order");
  const all = order.map((card, place) => ({ place, card, salt: hashOf(`${place}`).slice(32) }));
  const pairs = all.map(leavesOf);
  const ofCards = DECK.map((card) => pairs[order.indexOf(card)][1]);
  const leaves = [...pairs.map(([ofPlace]) => ofPlace), ...ofCards].join("\n");
  const seal = hashOf(leaves);
  const deck = sealedDeck(seal, CLIENT_SEEDS).order.map((place) => all[place]);
  const opened = [...OWN, ...FLOP].map((turn) => deck[turn]);
  const salts = opened.map(({ place, card, salt }) => `${place}:${card}:${salt}`).join("\n");
  return { shuffle: "sealed", seal, leaves, salts, ...dealt(deck.map(({ card }) => card)) };
}

function open() {
  const seed = "5eed".repeat(16);
  const hash = hashOf(seed);
  const { order } = openSeed(seed, `nl10:${hash}:0`, CLIENT_SEEDS);
  return { shuffle: "open", seed, hash, table: "nl10", nonce: "0", ...dealt(order) };
}

export const EXAMPLES = { sealed, open };
