// The calculator on the fairness page. Nothing is sent anywhere.

import { showAnswer, showOutcome } from "./calculator/answer.js";
import { check } from "./calculator/check.js";
import { readFile, readHand } from "./calculator/download.js";
import { EXAMPLES } from "./calculator/examples.js";
import { fill, form, showMistake, values } from "./calculator/form.js";
import { Mistake, readInputs } from "./calculator/inputs.js";
import { showSteps } from "./calculator/steps.js";

const result = document.getElementById("calc-result");
const chooser = document.getElementById("calc-file");
// The hand that the form was last filled with. Its number and names go only with its own values.
let source;

const isAsFilled = () => JSON.stringify(values()) === source?.filled;

// A few cards can fit another deck by chance, so with a hand's own cards the deck is compared too.
function isAnotherDeck({ handKey }) {
  if (!source?.number || source.lacks) return false;
  const [now, then] = [values(), JSON.parse(source.filled)];
  const hasItsCards = ["shuffle", "cards", "board"].every((name) => now[name] === then[name]);
  return hasItsCards && (now.deck !== then.deck || handKey !== check(readInputs(then)).handKey);
}

// An open seed could otherwise be asked about a mucked hand one card at a time.
function refuseGuesses() {
  const { shuffle, cards } = values();
  const isFromAHand = source?.number && cards === JSON.parse(source.filled).cards;
  if (shuffle === "open" && cards.includes("??") && !isFromAHand) {
    throw new Mistake("cards", "part-needs-file");
  }
}

function calculate() {
  const hand = isAsFilled() ? source : undefined;
  showMistake();
  result.hidden = true;
  try {
    const inputs = readInputs(values());
    refuseGuesses();
    const checked = check(inputs);
    showAnswer(checked, hand);
    if (isAnotherDeck(checked)) {
      showOutcome({ state: "wrong", code: "other-deck", values: { hand: source.number } });
    }
    showSteps(inputs, checked);
    result.hidden = false;
  } catch (mistake) {
    if (!(mistake instanceof Mistake)) throw mistake;
    showMistake(mistake);
  }
}

function load({ fields, ...hand }) {
  fill(fields);
  source = { ...hand, filled: JSON.stringify(values()) };
}

function dropBanner() {
  document.getElementById("calc-source")?.remove();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  calculate();
  if (result.hidden) return;
  result.focus({ preventScroll: true });
  result.scrollIntoView();
});

form.addEventListener("input", ({ target }) => {
  if (target === chooser) return;
  showOutcome({ state: "unchecked", code: "changed" });
  // What it says, and its tick, are of the hand as the site recorded it.
  document.querySelector("#calc-source.hint")?.toggleAttribute("hidden", !isAsFilled());
});

document.getElementById("calc-example").addEventListener("click", () => {
  dropBanner();
  load({ fields: EXAMPLES[values().shuffle]() });
  form.requestSubmit();
});

chooser.addEventListener("change", async () => {
  const [file] = chooser.files;
  if (!file) return;
  try {
    const hand = readHand(await readFile(file));
    dropBanner();
    load(hand);
    if (!hand.lacks) return form.requestSubmit();
    result.hidden = true;
    showMistake(new Mistake("file", hand.lacks));
  } catch (mistake) {
    if (!(mistake instanceof Mistake)) throw mistake;
    showOutcome({ state: "unchecked", code: "file-unread" });
    showMistake(mistake);
  } finally {
    chooser.value = ""; // or the same file could not be chosen again
  }
});

if (form.dataset.hand) {
  const hand = readHand(JSON.parse(form.dataset.hand));
  load({ ...hand, isOwn: "own" in form.dataset });
  // The page has already said why, if something is lacking.
  if (!hand.lacks) calculate();
}
