// Gets the proofs that open notes are waiting for, and has the notes judged.

import { change, follow, NAME } from "./notebook.js";
import { accuse, dueAt } from "./notes.js";
import { isSealed, readDealId } from "./scene.js";
import { judgeOpen, judgeSealed } from "./verdict.js";

const NONCES_A_BATCH = 100;
const LOOK_EVERY_MS = 500;
// The table sends a sealed hand's proof unasked, just behind the update.
const PUSH_MS = 2000;
const ASK_AGAIN_MS = 3000;
const ASK_AGAIN_AT_MOST_MS = 30_000;
const ANSWER_MS = 10_000;
// A proof waits for the hand in play, and for a site that is down.
const GRACE_MS = 30 * 60_000;

const asked = new Map(); // by address: when it may be asked again, and the wait until then
let openNotes = [];
let table = {};
let pushed = {};
let isBusy = false;

// At a table there is no need to ask about the hand in play, or the open seed that is dealing.
export function watchTable({ deal, coming }) {
  const seed = readDealId(coming).hash;
  if (seed !== table.seed) asked.clear();
  table = { inPlay: deal?.isOver ? undefined : deal?.id, seed };
}

// The leaves come once. Cards that are shown by choice later come with just the salts.
export async function takeProof(news) {
  pushed = news.seal === pushed.seal ? { ...pushed, ...news } : news;
  const proof = pushed;
  if (!proof.leaves) return;
  await change((book) => {
    const note = book.notes.find(({ id, isOpen }) => isOpen && id === proof.seal);
    if (note) judgeSealed(book, note, proof, false);
  });
}

function addressFor({ id }) {
  if (isSealed(id)) return `/fairness/seals/${encodeURIComponent(id)}`;
  const { hash, nonce } = readDealId(id);
  return `/fairness/deals?${new URLSearchParams({ hash, from: nonce - (nonce % NONCES_A_BATCH) })}`;
}

function isWorthAsking(note) {
  if (performance.now() < asked.get(addressFor(note))?.notBefore) return false;
  if (!isSealed(note.id)) return readDealId(note.id).hash !== table.seed || isOverdue(note);
  return note.id !== table.inPlay && Math.abs(Date.now() - (note.seenAt ?? 0)) > PUSH_MS;
}

function isOverdue(note) {
  return Date.now() > dueAt(note) + GRACE_MS;
}

// Resolves to a way to settle the notes that wait for this address, or to nothing.
async function ask(address) {
  try {
    const options = { redirect: "error", signal: AbortSignal.timeout?.(ANSWER_MS) };
    const answer = await (await fetch(address, options)).json();
    // Another account may have signed in since this page was drawn.
    if (answer.notebook !== NAME) return undefined;
    return (book, note, isWhole) => {
      if (!isSealed(note.id)) hearOfSeed(book, note, answer);
      else if (answer.proof) judgeSealed(book, note, answer.proof, isWhole);
      else hearWhyNot(book, note, answer);
    };
  } catch {
    return undefined;
  }
}

function hearOfSeed(book, note, { known, seed, withheld, deals }) {
  if (withheld) Object.assign(note, { status: "withheld", isOpen: false });
  else if (seed || !known)
    judgeOpen(book, note, { seed, deals: Array.isArray(deals) ? deals : [] });
}

// A hand that this browser saw paid out is neither in play nor called off, whatever the site says.
function hearWhyNot(book, note, answer) {
  if (answer.why_not === "in_play") {
    if (!note.isOver) note.due = Date.now();
  } else if (answer.why_not === "called_off" && !note.isOver) {
    Object.assign(note, { status: "calledOff", isOpen: false });
  } else {
    accuse(book, note, [{ code: "no-record" }], answer, "missing");
  }
}

async function check(first) {
  const address = addressFor(first);
  const wait = Math.min(2 * asked.get(address)?.wait || ASK_AGAIN_MS, ASK_AGAIN_AT_MOST_MS);
  asked.set(address, { wait, notBefore: performance.now() + wait });
  const hear = await ask(address);
  await change((book) => {
    const waiting = book.notes.filter((note) => note.isOpen && addressFor(note) === address);
    for (const note of waiting) {
      hear?.(book, note, JSON.stringify(note.seen) === JSON.stringify(first.seen));
      if (note.isOpen) Object.assign(note, { wasAsked: true, isOverdue: isOverdue(note) });
    }
    // A card that is shown later opens its note again.
    if (!waiting.some((note) => note.isOpen)) asked.delete(address);
  });
}

async function look() {
  const note = !isBusy && openNotes.find(isWorthAsking);
  if (!note) return;
  isBusy = true;
  try {
    await check(note);
  } finally {
    isBusy = false;
  }
  look();
}

follow((book) => {
  openNotes = book.notes.filter((note) => note.isOpen);
  look();
});

setInterval(look, LOOK_EVERY_MS);
document.addEventListener("visibilitychange", () => change());
change();
