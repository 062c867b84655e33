// The calculator's answer: one sentence, and the cards that it is about.

import { cardText, drawCard } from "../cards.js";
import { make, part, picture, say } from "./page.js";

function nameOf(whose, hand) {
  if (typeof whose === "string") return say(whose);
  if (!hand?.names) return say("seat", { seat: whose });
  const isYou = hand.isOwn && whose === hand.viewer;
  return say(isYou ? "seat-own" : "seat-named", { seat: whose, name: hand.names[whose] });
}

function marked({ card, code }) {
  if (code === undefined) return make("span", drawCard(card));
  const state = code ? "wrong" : "right";
  return make("span", drawCard(card), picture(`span.mark.${state}`, `mark-${state}`));
}

function drawRow({ whose, cards, faceDown }, hand) {
  const backs = Array.from({ length: faceDown }, () => picture("span.card.back", "face-down"));
  const faces = [...cards.map(marked), ...backs.map((back) => make("span", back))];
  return make("div", make("dt", nameOf(whose, hand)), make("dd", ...faces));
}

// By itself, it takes back the last answer's ticks.
export function showOutcome({ state, code, values }, number) {
  const heading = say(number ? `${state}-hand` : state, { hand: number });
  const reason = say(code, { ...values, card: values?.card && cardText(values.card) });
  part("outcome").className = `outcome ${state}`;
  part("outcome").replaceChildren(make("strong", heading), " ", reason);
  for (const mark of part("cards").querySelectorAll(".mark")) mark.remove();
}

export function showAnswer({ verdict, rows }, hand) {
  showOutcome(verdict, hand?.number);
  // The viewer's cards, then the boards, then others that were seen.
  const rank = ({ whose, cards }) =>
    [whose === hand?.viewer, typeof whose === "string", cards.length > 0, true].indexOf(true);
  const ordered = [...rows].sort((one, other) => rank(one) - rank(other));
  part("cards").replaceChildren(...ordered.map((row) => drawRow(row, hand)));
}
