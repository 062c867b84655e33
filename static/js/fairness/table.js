// At the table: gives a client seed for each deal, and notes what is then dealt.

import { onUpdate } from "../updates.js";
import { takeProof, watchTable } from "./checker.js";
import { leaveSeat, notePlayed, secret, seedToGive } from "./draws.js";
import { change } from "./notebook.js";
import { accuse, keepEvidence, noteHand } from "./notes.js";
import { onChangeElsewhere } from "./pocket.js";
import { brokenPromises, isNewDeal, withSeals, wrongGame, wrongPlayers } from "./promises.js";
import "./report.js";
import { readScene } from "./scene.js";
import "./ticks.js";
import { keepWords } from "./words.js";

// A page that was frozen gets its hands in a rush, all dealt before it could send their seeds.
const TIME_TO_ARRIVE_MS = 2000;

const form = document.getElementById("give-seed");
let isCurrent = false;
let last; // the scene before this one, if no update can have been missed since
let given; // the last seed that this connection sent, or found the table to have
let givenAt; // when it first did so since the last deal
let isAcknowledged = false;

// Each seed goes once on a connection, so that two devices never fight over the seat's.
function giveSeed() {
  const seed = last?.held && seedToGive(last);
  if (!seed || seed === given) return;
  [given, isAcknowledged] = [seed, seed === last.held];
  givenAt ??= performance.now();
  if (isAcknowledged) return;
  form.elements.seed.value = seed;
  form.requestSubmit();
}

function takeNotes(book, before, now, ownSeed) {
  const isDealt = before && isNewDeal(before, now);
  const isAsAnnounced = isDealt && before.coming === now.deal.id;
  const lastWord = isAsAnnounced ? { held: before.held, ...ownSeed } : undefined;
  const note = now.deal && noteHand(book, now, lastWord);
  const broken = before ? brokenPromises(before, now) : [];
  const against = { before, after: now };

  const isOfTheHand = isDealt && note;
  if (broken.length && !isOfTheHand) {
    keepEvidence(book, { status: "mismatch", faults: broken, against });
  }
  if (!note || note.status === "mismatch") return;
  const faults = [...(isOfTheHand ? broken : []), ...wrongPlayers(now), ...wrongGame(now)];
  if (faults.length) accuse(book, note, faults, against);
}

// The page is read at once, since it may have moved on by the time that the notebook is open.
function observe() {
  const [before, now] = [last, withSeals(last, readScene())];
  if (JSON.stringify(now) === JSON.stringify(before)) return;
  last = isCurrent ? now : undefined;
  isAcknowledged ||= now.held === given;
  const isUnanswered = Boolean(given) && !isAcknowledged;
  const hadTime = performance.now() - givenAt >= TIME_TO_ARRIVE_MS;
  if (before && isNewDeal(before, now)) givenAt = undefined;
  if (now.deal && now.hole.length) notePlayed(now.deal.id);
  if (before?.held && !now.held) leaveSeat();
  watchTable(now);
  change((book) => takeNotes(book, before, now, { isUnanswered, hadTime }));
  if (isCurrent && now.held) giveSeed();
  else given = undefined;
}

function setCurrent(now) {
  [isCurrent, last, given, givenAt] = [now, undefined, undefined, undefined];
}

document.addEventListener("htmx:ws:after:message:incoming", ({ detail: { message } }) => {
  if (message.data.startsWith('{"proof"')) takeProof(JSON.parse(message.data).proof);
});
document.addEventListener("socket:current", () => setCurrent(true));
document.addEventListener("socket:down", () => setCurrent(false));
document.addEventListener("htmx:ws:after:connection", () => {
  last = undefined;
});

// Out of the sheet, which may be shut, to the top of the felt, far from the action buttons.
document.querySelector(".messages").append(document.getElementById("proof-alarm"));
secret(); // now, or two tabs could each make one for their first seed
keepWords(giveSeed);
onChangeElsewhere(giveSeed);
onUpdate(observe);
