// Finds the glossary's entries for what the table shows, and puts those first.

// Where the table has words. A player's name is not one, whatever it spells.
const ON_SCREEN = ".felt, .dock, #terms, #game-strip, #leave, .strip, .standings, .game-bar";
const NAMES = ".name, .taken-by, .card, .read-aloud";

let entries;

// It may touch a figure, as in 1.5K, but not run on into a word or a longer fraction.
function pattern(spelling) {
  const literal = spelling.replace(/[\\^$.*+?()[\]{}]/g, "\\$&");
  if (/^\d/.test(spelling)) return new RegExp(`(^|\\s)${literal}(?![\\d,.])`, "giu");
  const before = /^\p{L}/u.test(spelling) ? "(^|\\P{L})" : "";
  return new RegExp(`${before}${literal}(?!\\p{L})`, spelling.length > 1 ? "giu" : "gu");
}

function read(view) {
  entries ??= [...view.querySelectorAll("[data-said]")];
  return entries;
}

function wordsOf(node) {
  if (node.nodeType === Node.TEXT_NODE) return node.textContent;
  if (!node.matches?.(":not([hidden])") || !isDrawn(node)) return "";
  // A name can hold the mark of staff, and "Split" stands where a name would.
  if (node.matches(NAMES))
    return [...node.querySelectorAll(".staff, .taken-by b, [aria-hidden]")].map(wordsOf).join(" ");
  return [...node.childNodes].map(wordsOf).join(" ");
}

function isDrawn(element) {
  return getComputedStyle(element).display !== "none";
}

// The longest spelling first, so that "Call any" is not also "Call".
function entriesFor(view, elements) {
  const spellings = read(view)
    .flatMap((entry) => entry.dataset.said.split("|").map((spelling) => [spelling, entry]))
    .sort(([a], [b]) => b.length - a.length);
  const found = new Set();
  let text = elements.map(wordsOf).join(" ").replace(/\s+/g, " ");
  for (const [spelling, entry] of spellings) {
    const rest = text.replace(pattern(spelling), " ");
    // A table's blinds can read 1/2 as well.
    if (rest !== text && !(spelling.includes("/") && elements[0].id === "terms")) found.add(entry);
    text = rest;
  }
  const shows = (selector) =>
    elements.some(
      (it) => it.matches(selector) || [...it.querySelectorAll(selector)].some((x) => x.offsetWidth),
    );
  return read(view).filter(
    (entry) => found.has(entry) || (entry.dataset.at && shows(entry.dataset.at)),
  );
}

export function arrangeWords(view, tapped) {
  const first = tapped ? entriesFor(view, [tapped]) : [];
  const onScreen = entriesFor(view, [...document.querySelectorAll(ON_SCREEN)].reverse());
  for (const entry of read(view)) {
    const list = first.includes(entry) ? "tapped" : onScreen.includes(entry) ? "on-screen" : "rest";
    view.querySelector(`[data-${list}]`).append(entry);
  }
  view.querySelector("input").value = "";
  filterWords(view);
}

// Few type the accents into a search.
function plain(text) {
  return text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "").replaceAll("'", "’");
}

export function filterWords(view) {
  const typed = plain(view.querySelector("input").value.trim());
  for (const entry of read(view)) entry.hidden = !plain(entry.dataset.said).includes(typed);
  view.querySelector("[data-no-match]").hidden = read(view).some((entry) => !entry.hidden);
}
