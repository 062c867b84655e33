// A beginner's hints: one line for what is happening, and one for what the buttons do. They follow
// from what the page already shows, so the server does nothing for them.

import { bigBlind } from "../tables/amounts.js";
import { readClock } from "../tables/clock.js";
import { onUpdate } from "../updates.js";

const LOW_SECONDS = 8;
const STREETS = { 3: "flop", 4: "turn", 5: "river" };
const CALL_ANY = "#advance [value=call-any]";
const END_TIME = ".game-bar [value=end-time]";
const TIMED_OUT = "#standing[data-timed-out]";
const ACTING = ".seat:has(.clock, .to-act)";
// What each button is for, when it is pointed at. With none, the first that is there speaks.
const BUTTONS = [
  ["#advance [name=choice]:nth-of-type(1)", "checkFold"],
  ["#advance:has(~ [data-call]) [name=choice]:nth-of-type(2)", "callThis"],
  ["#advance [name=choice]:nth-of-type(2)", "check"],
  [CALL_ANY, "callAny"],
  ["#advance [name=choice]:nth-of-type(3)", "callAnyIsOn"],
  ["#tools [value=come-back]", "comeBack"],
  ["#tools [value=stay]", "stay"],
  ["#picker button", "pickCard"],
  ["#show .collects", "collect"],
  ["#show [value=show]", "show"],
  ["#show [value=pick]", "showOne"],
  ["#show [value=rabbit]", "rabbit"],
  ["#tools .instead", "atBigBlind"],
  ["#advance [name=do][role=checkbox]", "waitForBlind"],
  ["#tools [value=sit], .sit", "sit"],
  ["#tools [value$=list]", "joinList"],
  ["#add-chips.primary", "addChips"],
  ["#company [name=buy_in]", "move"],
  ["#company .others a", "goThere"],
  ["#company [data-copies]", "copyLink"],
  ["#company [data-shares]", "shareLink"],
  ["#company [data-notify-me] button", "notifyMe"],
  [END_TIME, "endTime"],
  [".ahead.asked", "pickGame"],
];
const ONLY_WHEN_POINTED_AT = [
  [".room:has(.strip) [value=sit-out]", "sitOutPaying"],
  ["#tools [value=sit-out]", "sitOut"],
  ["#add-chips", "addChips"],
  ["#top-up button", "topUp"],
  ["#extras [value$=straddle]", "straddle"],
  ["#extras [value^=run]", "runTwice"],
];

const bar = document.getElementById("hint-lines");
const dock = document.querySelector(".dock");
const find = (selector) => document.querySelector(selector);
const shown = (selector) => [...document.querySelectorAll(selector)].find((it) => it.offsetWidth);
let pointed;
let isOn = !bar.hidden;
let timer;

function happening() {
  const seat = find("#hole").dataset.seat;
  if (find(".seven-deuce")) return ["sevenDeuce"];
  if (find("#result p")) return [result()];
  if (find("#plaque a")) return ["newGame"];
  if (find(TIMED_OUT) && !find("#hole:not(.folded) .card")) return ["satOutOnTime"];
  if (find("#company > *")) return [find("#company .others") ? "otherTable" : "alone"];
  if (!find("#pot p"))
    return [find("#status > [aria-hidden], #status .bomb-pot") ? "shuffling" : "between"];
  if (find("#status b") && !find("#turn form")) return ["held"];
  if (find(".held.shown")) return ["turnedUp"];
  if (!seat) return ["watching"];
  if (find("#hole.folded")) return ["folded"];
  if (!find("#hole .card")) return ["notDealt"];
  if (find(`#tags-${seat} .all-in`)) return ["allIn"];
  if (find(TIMED_OUT) && !find("#turn form")) return ["timedOut"];
  if (find(`${ACTING}:not(#seat-${seat}) .offline`)) return ["offline"];
  const clock = find("#turn form") && readClock();
  if (clock && (clock.onBank || !clock.bank) && clock.seconds <= LOW_SECONDS) return ["lowOnTime"];
  return [street(seat), turn()];
}

function result() {
  if (find(".taken-by .no-low")) return "noLow";
  if (find(".felt .lit.low")) return "halves";
  if (find("#second-board .lit")) return "twoBoards";
  return find(".felt .lit") ? "showdown" : "lastOneIn";
}

function street(seat) {
  const hasBlind = Number(find(`#bet-${seat} data`)?.value) <= bigBlind();
  return (
    STREETS[document.querySelectorAll("#board .card").length] ?? (hasBlind ? "blind" : "ownCards")
  );
}

function turn() {
  const call = find("#turn .call");
  if (!call) return find(".clock, .to-act") ? "deciding" : undefined;
  if (call.value === "check") return "free";
  return call.matches(".all-in") ? "costsAll" : "costs";
}

function aboutSize(form) {
  const size = form.querySelector(".sizes [aria-pressed=true]");
  if (form.querySelector(".raise.all-in")) return "wholeStack";
  if (!size || !pointed.closest(".sizes")) {
    if (form.querySelector("[aria-invalid=true]")) return undefined;
    return form.elements.do.value === "bet" ? "betIs" : "raiseIs";
  }
  return { open_sizes: "inBlinds", raise_sizes: "timesBet" }[size.dataset.kind] ?? "ofPot";
}

function aboutTurn(call) {
  if (shown("#turn .confirm")) return "freeFold";
  const form = pointed?.isConnected && pointed.closest(".sizing");
  const size = form && aboutSize(form);
  if (size) return size;
  const raise = find("#turn form [name=do][type=hidden]")?.value;
  if (call.value === "call") return raise ? "foldCallRaise" : "foldCall";
  return raise === "raise" ? "foldCheckRaise" : "foldCheckBet";
}

function aboutButtons() {
  const call = find("#turn .call");
  if (call) return aboutTurn(call);
  const about = (button) =>
    [...BUTTONS, ...ONLY_WHEN_POINTED_AT].find(([it]) => button.matches(it))?.[1];
  const ticked = shown("#advance [name=choice][aria-checked=true]");
  const said = (pointed?.offsetWidth && about(pointed)) || (ticked && about(ticked));
  if (said) return said;
  if (find(TIMED_OUT) && shown("#tools [value=come-back]")) return "comeBack";
  if (shown(END_TIME)) return "endTime";
  if (shown("#advance [name=choice]")) return "boxes";
  return BUTTONS.find(([selector]) => shown(selector))?.[1] ?? "help";
}

function sentences(words, ids) {
  const values = {
    cost: find("#turn .call b")?.textContent,
    to: find("#turn .raise b")?.textContent,
    name: find(`${ACTING} .name`)?.lastChild.textContent.trim(),
  };
  const line = document.createElement("p");
  for (const id of ids.filter(Boolean))
    line.append(words.querySelector(`[data-hint=${id}]`).cloneNode(true), " ");
  for (const slot of line.querySelectorAll("slot")) slot.textContent = values[slot.name];
  return line;
}

function draw() {
  const words = find(".hint-words")?.content;
  if (!isOn || !words) return;
  const lines = [happening(), [aboutButtons()]].map((ids) => sentences(words, ids));
  if (lines.map((line) => line.outerHTML).join("") !== bar.innerHTML) bar.replaceChildren(...lines);
}

// Once ticked, the box has no value, so it can still be unticked.
function guardCallAny() {
  const box = find(CALL_ANY);
  if (box) box.disabled = isOn;
}

export function showHints(isWanted) {
  isOn = isWanted;
  bar.hidden = !isOn;
  guardCallAny();
  clearInterval(timer);
  if (!isOn) return;
  timer = setInterval(draw, 1000); // for the clock
  draw();
}

// By position, since a disabled button gets no events.
function point({ type, target, clientX: x, clientY: y }) {
  if (!isOn) return;
  const isUnder = (it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    return x >= left && x <= right && y >= top && y <= bottom;
  };
  const off = find(CALL_ANY);
  pointed = off && type !== "focusin" && isUnder(off) ? off : target.closest("button, input, a");
  draw();
}

for (const type of ["click", "focusin", "input"]) document.addEventListener(type, point);
dock.addEventListener(
  "pointermove",
  (event) => event.pointerType === "mouse" && !find("#turn form") && point(event),
);

document.addEventListener("preferences:changed", ({ detail }) => {
  guardCallAny();
  if (detail !== "hints") return draw();
  showHints(find("#preferences [name=hints]").checked);
});

onUpdate(() => {
  if (!isOn) return;
  guardCallAny();
  draw();
});
showHints(isOn);
