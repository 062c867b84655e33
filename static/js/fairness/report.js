// Shows what the notebook holds: the counts, the alarm, and the evidence to download.

import { counted, filled, locale } from "../wording.js";
import { cardText } from "./cards.js";
import { change, follow } from "./notebook.js";
import { dueAt, IGNORED_IN_A_ROW, ignoredInARow, tally } from "./notes.js";
import { isSealed } from "./scene.js";

const COUNTED = [
  "mismatch",
  "missing",
  "late",
  "elsewhere",
  "anotherTry",
  "calledOff",
  "withheld",
  "lapsed",
];

const alarm = document.getElementById("proof-alarm");
const sentences = JSON.parse(alarm.dataset.sentences);
const clock = new Intl.DateTimeFormat(locale, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
let latest;

const saying = (name) => document.querySelector(`[data-says="${name}"]`);

function when(time) {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return (isToday ? clock : calendar).format(time);
}

// Text that is set again would be read out again.
function write(name, words) {
  const element = saying(name);
  if (element.textContent !== words) element.textContent = words;
}

function line(name, count) {
  document.querySelector(`[data-line="${name}"]`).hidden = !count;
  write(name, count ? counted(saying(name).dataset, count) : "");
}

function showCounts(book, counts) {
  const overdue = book.notes.filter((note) => note.isOpen && note.isOverdue);
  const waiting = book.notes.filter((note) => note.status === "waiting" && !note.isOverdue);
  const forSeeds = waiting.filter((note) => !isSealed(note.id));
  const isIgnored = ignoredInARow(book) >= IGNORED_IN_A_ROW;
  write("verified", counted(saying("verified").dataset, counts.verified ?? 0));
  for (const status of COUNTED) line(status, counts[status]);
  line("ignored", isIgnored ? ignoredInARow(book) : 0);
  line("unproved", waiting.filter((note) => isSealed(note.id) && note.wasAsked).length);
  line("waiting", forSeeds.length);
  line("overdue", overdue.length);
  if (forSeeds.length) write("due", when(Math.max(...forSeeds.map(dueAt))));
  if (overdue.length) write("was-due", when(Math.min(...overdue.map(dueAt))));
  document.querySelector('[data-line="evidence"]').hidden = !(
    book.evidence.length || overdue.length
  );

  if (book.evidence.some(({ status }) => status === "mismatch")) return "mismatch";
  if (overdue.length || counts.missing || isIgnored) return "doubt";
  return counts.verified ? "verified" : "none";
}

function say(fault) {
  if (typeof fault === "string") return fault; // as stored by an earlier version
  const card = fault.card && cardText(fault.card);
  return filled(sentences[fault.code], { ...fault, card });
}

function showAlarm({ status, hand, fault }) {
  const isProof = status === "mismatch";
  const failed = hand ? "failed-hand" : "failed-table";
  alarm.classList.toggle("doubt", !isProof);
  write("alarm", say({ code: isProof ? failed : "unchecked-hand", hand }));
  write("fault", say(fault));
}

function downloadEvidence() {
  const overdue = latest.notes.filter((note) => note.isOpen && note.isOverdue);
  const cases = latest.evidence.map((entry) => ({ inWords: entry.faults.map(say), ...entry }));
  const evidence = { site: location.origin, cases, overdue };
  const file = new Blob([JSON.stringify(evidence, null, 2)], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "fairfelt-evidence.json";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

follow((book, isKept) => {
  latest = book;
  const counts = tally(book);
  const state = showCounts(book, counts);
  document.querySelector('[data-line="unkept"]').hidden = isKept;
  alarm.hidden = !book.alarm;
  if (book.alarm) showAlarm(book.alarm);
  for (const element of document.querySelectorAll('#proof, [data-opens="fairness"]')) {
    element.dataset.proof = state;
    element.dataset.badge = state === "verified" ? badge(counts.verified) : "!";
  }
});

function badge(count) {
  return count < 1000 ? count : `${Math.floor(count / 1000)}k`;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-downloads-evidence]")) downloadEvidence();
  if (target.closest("[data-acknowledges]")) change((book) => delete book.alarm);
});
