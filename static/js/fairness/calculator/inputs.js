// Turns the form's texts into values, or says which is wrong.

import { DECK, dealingOrder } from "../cards.js";
import { isClientSeed } from "../shuffle.js";

const HASH = /^[0-9a-f]{64}$/;
const BY_SEAT = /^\s*([1-9]|10):(.*)$/;
const OPENING = /^([1-4]?\d|5[01]):([2-9tjqka][cdhs]):([0-9a-f]{32})$/;

// The `code` names a sentence of the page, and `values` are for its gaps.
export class Mistake extends Error {
  constructor(field, code, values = {}) {
    super(code);
    Object.assign(this, { field, code, values });
  }
}

const wordsOf = (text) => text.split(/[\s,]+/).filter(Boolean);
const asCard = (word) => word[0].toUpperCase() + word.slice(1);

function read(texts, field, pattern) {
  const text = texts[field].trim().toLowerCase();
  if (!pattern.test(text)) throw new Mistake(field, `bad-${field}`);
  return text;
}

// Spaces count in a client seed, so a line is never trimmed at its end.
function readBySeat(texts, field, isValid = () => true) {
  const bySeat = {};
  for (const [index, line] of texts[field].split("\n").entries()) {
    if (!line.trim()) continue;
    const [, seat, text] = line.match(BY_SEAT) ?? [];
    if (!seat || !isValid(text)) throw new Mistake(field, `bad-${field}`, { line: index + 1 });
    if (seat in bySeat) throw new Mistake(field, "seat-twice", { seat });
    bySeat[seat] = text;
  }
  return bySeat;
}

function readCards(field, text) {
  const letters = wordsOf(text.toLowerCase().replaceAll("10", "t")).join("");
  const cards = (letters.match(/..?/g) ?? []).map(asCard);
  if (!cards.every((card) => DECK.includes(card))) throw new Mistake(field, "bad-card");
  return cards;
}

// By seat, `board`, `secondBoard` and `rabbit`, with no key for those that were not seen.
function readSeen(texts, clientSeeds, holeCards) {
  const seen = {};
  for (const [seat, text] of Object.entries(readBySeat(texts, "cards"))) {
    if (!(seat in clientSeeds)) throw new Mistake("cards", "not-dealt-in", { seat });
    const [first, ...afterHidden] = text.split("??");
    seen[seat] = readCards("cards", [first, ...afterHidden].join(" "));
    if (seen[seat].length + afterHidden.length !== holeCards) {
      throw new Mistake("cards", "wrong-count", { seat, count: holeCards });
    }
  }
  const [board, second] = ["board", "second"].map((field) => readCards(field, texts[field]));
  if (![0, 3, 4, 5].includes(board.length)) throw new Mistake("board", "bad-board");
  if (second.length && second.length !== board.length) throw new Mistake("second", "bad-second");
  const rabbit = readCards("rabbit", texts.rabbit ?? "");
  const toCome = (5 - board.length) * (second.length ? 2 : 1);
  if (rabbit.length && rabbit.length !== toCome) throw new Mistake("rabbit", "bad-rabbit");
  const boards = Object.entries({ board, secondBoard: second, rabbit });
  return { ...seen, ...Object.fromEntries(boards.filter(([, cards]) => cards.length)) };
}

function readDeal(texts) {
  const clientSeeds = readBySeat(texts, "clients", isClientSeed);
  const dealtIn = Object.keys(clientSeeds).map(Number);
  if (!dealtIn.length) throw new Mistake("clients", "no-clients");
  const button = Number(read(texts, "button", /^([1-9]|10)?$/));
  const holeCards = Number(texts.hole);
  const seen = readSeen(texts, clientSeeds, holeCards);
  if (!button && Object.keys(seen).length) throw new Mistake("button", "no-button");
  const seats = button ? dealingOrder(dealtIn, button) : [];
  return { clientSeeds, seats, holeCards, deck: Number(texts.deck || DECK.length), seen };
}

function readProof(texts) {
  const openings = wordsOf(texts.salts.toLowerCase()).map((word, index) => {
    const [, place, card, salt] = word.match(OPENING) ?? [];
    if (!salt) throw new Mistake("salts", "bad-salts", { line: index + 1 });
    return { place: Number(place), card: asCard(card), salt };
  });
  const leaves = wordsOf(texts.leaves.toLowerCase());
  const line = leaves.findIndex((leaf) => !HASH.test(leaf)) + 1;
  if (line) throw new Mistake("leaves", "bad-leaves", { line });
  return { openings, leaves };
}

export function readInputs(texts) {
  if (texts.shuffle === "sealed") {
    const seal = read(texts, "seal", HASH);
    return { shuffle: "sealed", seal, ...readDeal(texts), ...readProof(texts) };
  }
  return {
    shuffle: "open",
    seed: read(texts, "seed", HASH),
    hash: read(texts, "hash", /^([0-9a-f]{64})?$/),
    table: read(texts, "table", /^[a-z0-9-]+$/),
    nonce: Number(read(texts, "nonce", /^\d{1,15}$/)),
    ...readDeal(texts),
  };
}
