// Works a hand out, and judges it. The only cards in what it returns are those that it was given.

import { openSeed } from "../open-seed.js";
import { fitsSeal, sealedDeck } from "../sealed-deck.js";
import { checkCards, hashOf, isSeat, turnsDue } from "../shuffle.js";

const verdict = (state, code, values) => ({ state, code, values });

// A row for each seat and each board. A card's `code` is its fault, "" for none, or undefined
// if it could not be checked.
function rowsOf({ seats, holeCards, seen }, faultOf) {
  const out = seen.board?.length ?? 0;
  // Boards that are run twice are both whole.
  const isDoubleBoard = "secondBoard" in seen && out < 5;
  const due = turnsDue(seats, holeCards, isDoubleBoard);
  const toCome = isDoubleBoard ? [due.board, due.secondBoard] : [due.board];
  due.rabbit = [toCome.flatMap(([turns]) => turns.slice(out))];
  const boards = ["board", "secondBoard", "rabbit"].filter((board) => board in seen);
  return [...seats, ...boards].map((whose) => ({
    whose,
    cards: checkCards(due, whose, seen[whose] ?? [], faultOf),
    faceDown: isSeat(whose) ? holeCards - (seen[whose]?.length ?? 0) : 0,
  }));
}

function checkSealed(inputs) {
  const { seal, clientSeeds, leaves, openings, deck } = inputs;
  const { faultOf, order, ...work } = sealedDeck(seal, clientSeeds, leaves, openings, deck);
  const fits = fitsSeal(leaves, seal, deck);
  const rows = rowsOf(inputs, fits ? faultOf : () => undefined);
  const cards = rows.flatMap((row) => row.cards);
  const fault = cards.find(({ code }) => code);

  function judge() {
    if (!leaves.length) return verdict("unchecked", "no-leaves");
    if (!fits) return verdict("wrong", "wrong-leaves", { count: 2 * deck });
    if (fault) return verdict("wrong", fault.code, { card: fault.card });
    if (!cards.length) return verdict("unchecked", "sealed-no-cards");
    const hasSpareSalt = openings.length > new Set(cards.map(({ card }) => card)).size;
    return hasSpareSalt ? verdict("unchecked", "spare-salt") : verdict("right", "sealed-right");
  }

  const hash = leaves.length ? hashOf(leaves.join("\n")) : "";
  return { ...work, hash, places: order, rows, verdict: judge() };
}

// A row stands or falls whole, so that a mucked hand cannot be guessed one card at a time.
function asOne(row) {
  const code = row.cards.find((card) => card.code)?.code;
  return code ? { ...row, cards: row.cards.map((card) => ({ ...card, code })) } : row;
}

function checkOpen(inputs) {
  const { seed, table, nonce, clientSeeds, deck } = inputs;
  const hash = hashOf(seed);
  const dealId = `${table}:${hash}:${nonce}`;
  // The deck itself stays here.
  const { faultOf, order: _, ...work } = openSeed(seed, dealId, clientSeeds, deck);
  const fits = !inputs.hash || inputs.hash === hash;
  const rows = rowsOf(inputs, fits ? faultOf : () => undefined).map(asOne);
  const cards = rows.flatMap((row) => row.cards);

  function judge() {
    if (!fits) return verdict("wrong", "wrong-seed");
    if (cards.some(({ code }) => code)) return verdict("wrong", "not-dealt");
    if (!cards.length) return verdict("unchecked", inputs.hash ? "open-no-cards" : "nothing");
    return inputs.hash ? verdict("right", "open-right") : verdict("unchecked", "no-hash");
  }

  return { ...work, hash, rows, verdict: judge() };
}

export function check(inputs) {
  return inputs.shuffle === "sealed" ? checkSealed(inputs) : checkOpen(inputs);
}
