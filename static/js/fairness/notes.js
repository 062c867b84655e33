// The notes of each hand, and the counts that follow from them.
// docs/reference/verify.md gives the rules.
//
// A note is `isOpen` until it has been compared with a proof. Its `status` is waiting, verified,
// late, elsewhere, anotherTry, calledOff, withheld, missing or mismatch. A fault is a `code` and
// its values.

import { drawFor, isOwnSeed } from "./draws.js";
import { isSealed } from "./scene.js";
import { isSeat } from "./shuffle.js";

const MOST_OPEN = 500;
const MOST_CLOSED = 100;
const MOST_EVIDENCE = 100;
const MOST_SIGHTINGS = 3;
const MOST_SEALS = 1000;
const SEAL_DIGITS = 14;
// One can be bad luck. The later ones had a whole hand in which to arrive.
export const IGNORED_IN_A_ROW = 3;

// There is a `lastWord` if the deal followed without a break: the client seed that the table said
// it `held`, and whether the one that this page sent `hadTime` to arrive, and `isUnanswered`.
export function noteHand(book, scene, lastWord) {
  const { deal, seat, hole } = scene;
  let note = book.notes.find(({ id, number }) => id === deal.id && number === deal.number);
  if (!note && !hole.length) return undefined;
  note ??= addNote(book, scene);
  if (note.status === "mismatch") return note;

  const known = JSON.stringify(note);
  for (const [place, cards] of Object.entries(scene.faceUp)) see(note, place, cards);
  see(note, seat, hole);
  const held = lastWord?.held;
  note.held ??= held;
  if (JSON.stringify(note) !== known) reopen(note);
  if (deal.isOver && !note.isOver) Object.assign(note, { isOver: true, seenAt: Date.now() });
  if (note.status === "waiting" && held && held !== note.clientSeed) {
    note.status = whyNotChecked(held);
  }
  const isUnused = lastWord?.isUnanswered || ["late", "elsewhere"].includes(note.status);
  const wasIgnored = lastWord && (!held || (isUnused && lastWord.hadTime));
  if (wasIgnored && !note.wasIgnored) noteIgnored(book, note);
  return note;
}

// A proof vouches for no card that comes after it.
function reopen(note) {
  Object.assign(note, { isOpen: true, seenAt: Date.now() });
  if (note.status === "verified") note.status = "waiting";
}

function addNote(book, { deal, seat, hole }) {
  const earlier = isSealed(deal.id) ? spendSeal(book, deal) : twinOf(book, deal);
  const draw = drawFor(deal.id, deal.deck);
  const note = {
    id: deal.id,
    number: deal.number,
    at: Date.now(),
    seenAt: Date.now(),
    due: Date.now() + deal.dueIn * 1000,
    seat,
    seats: deal.seats,
    holeCards: hole.length,
    deck: deal.deck,
    isDoubleBoard: deal.isDoubleBoard,
    clientSeed: draw?.seed,
    isAnotherTry: draw?.isAnotherTry,
    seen: { [seat]: [hole.join(" ")] },
    status: "waiting",
    isOpen: true,
  };
  book.notes.push(note);
  if (earlier !== undefined) {
    const code = isSealed(deal.id) ? "seal-reused" : "nonce-reused";
    accuse(book, note, [{ code, hand: earlier }]);
  }
  prune(book);
  return note;
}

function twinOf(book, deal) {
  return book.notes.find(({ id }) => id === deal.id)?.number;
}

// Returns the number of any other hand that it has dealt. Seals are remembered longer than notes.
function spendSeal(book, { id, number }) {
  const [start, spent] = [id.slice(0, SEAL_DIGITS), book.seals ?? []];
  book.seals = [...spent, [start, number]].slice(-MOST_SEALS);
  return spent.find(([seal, hand]) => seal === start && hand !== number)?.[1];
}

function noteIgnored(book, note) {
  note.wasIgnored = true;
  if (ignoredInARow(book) !== IGNORED_IN_A_ROW) return;
  const faults = [{ code: "seed-ignored", count: IGNORED_IN_A_ROW }];
  const notes = structuredClone(book.notes.slice(-IGNORED_IN_A_ROW));
  keepEvidence(book, { status: "ignored", hand: note.number, faults, notes });
}

export function ignoredInARow({ notes }) {
  return notes.length - 1 - notes.findLastIndex((note) => !note.wasIgnored);
}

// A card that changes is kept beside the first, since at most one of them can be right.
function see(note, place, cards) {
  const [sighting, earlier] = [cards.join(" "), note.seen[place] ?? []];
  const holds = isSeat(place) ? holdsInOrder : (more, fewer) => more.startsWith(fewer);
  if (!sighting || earlier.some((known) => holds(known, sighting))) return;
  const others = earlier.filter((known) => !holds(sighting, known));
  note.seen[place] = [...others, sighting].slice(0, MOST_SIGHTINGS);
}

// A board grows at its end, but a hand can be shown from any of its cards.
function holdsInOrder(more, fewer) {
  const rest = fewer.split(" ");
  for (const card of more.split(" ")) if (card === rest[0]) rest.shift();
  return !rest.length;
}

// When its proof should have come by.
export function dueAt(note) {
  return isSealed(note.id) ? Math.max(note.due, note.seenAt ?? 0) : note.due;
}

export function whyNotChecked(used) {
  return used === "none" || isOwnSeed(used) ? "late" : "elsewhere";
}

export function accuse(book, note, faults, against, status = "mismatch") {
  Object.assign(note, { status, isOpen: false });
  keepEvidence(book, { status, hand: note.number, faults, notes: structuredClone(note), against });
}

// Past the bound, a flood of lesser cases cannot push out a mismatch, nor later ones the first.
export function keepEvidence(book, entry) {
  book.evidence.push({ at: new Date().toISOString(), ...entry });
  if (book.evidence.length > MOST_EVIDENCE) {
    const lesser = book.evidence.findLastIndex(({ status }) => status !== "mismatch");
    book.evidence.splice(lesser, 1);
  }
  if (book.alarm?.status !== "mismatch") {
    book.alarm = { status: entry.status, hand: entry.hand, fault: entry.faults[0] };
  }
}

function prune(book) {
  const open = book.notes.filter((note) => note.isOpen);
  const closed = book.notes.filter((note) => !note.isOpen);
  const old = new Set([...open.slice(0, -MOST_OPEN), ...closed.slice(0, -MOST_CLOSED)]);
  for (const { status } of old) count(book.earlier, status === "waiting" ? "lapsed" : status);
  book.notes = book.notes.filter((note) => !old.has(note));
}

function count(counts, status) {
  counts[status] = (counts[status] ?? 0) + 1;
}

// A hand is one note however many tabs saw it, so it cannot be counted twice.
export function tally(book) {
  const counts = { ...book.earlier };
  for (const { status } of book.notes) count(counts, status);
  return counts;
}
