// Marks the player's own hand among the rankings, and shows its cards in place of the example.

import { drawCard } from "../fairness/cards.js";
import { bestFive, bestLow, USUAL_RULES } from "./best-five.js";

const cardsIn = (where) => [...document.querySelectorAll(`${where} [data-card]:not(.rabbit)`)];
const texts = (cards) => cards.map((card) => card.dataset.card);

function ownHands(marks, rules) {
  const [hole, first, second] = ["#hole:not(.folded)", "#board", "#second-board"].map(cardsIn);
  if (!hole.length) return [];
  const hands = (board, mark) =>
    [bestFive, bestLow]
      .flatMap((best) => best(texts(hole), texts(board), rules) ?? [])
      .map((hand) => ({ ...hand, mark, from: [...hole, ...board] }));
  // A second board counts once it has a card of its own.
  if (texts(first).join().startsWith(texts(second).join())) return hands(first, marks.one);
  return [...hands(first, marks.first), ...hands(second, marks.second)];
}

function copies({ cards, made, from }) {
  return cards.map((text, at) => {
    const copy = from.find((card) => card.dataset.card === text).cloneNode(true);
    copy.classList.remove("lit", "high", "low");
    copy.classList.toggle("spare", at >= made);
    return copy;
  });
}

// The rankings in the game's order, with examples from its deck, and the notes that apply to it.
function arrange(view, rules) {
  const list = view.querySelector("ol");
  list.prepend(...rules.kinds.map((kind) => list.querySelector(`[data-kind=${kind}]`)));
  for (const each of view.querySelectorAll("[data-if]")) each.hidden = !rules[each.dataset.if];
  for (const each of view.querySelectorAll("[data-unless]"))
    each.hidden = Boolean(rules[each.dataset.unless]);
  for (const five of view.querySelectorAll("[data-draws]:empty")) {
    const [made, kickers = ""] = five.dataset.draws.split("|");
    five.append(...`${made} ${kickers}`.trim().split(" ").map(drawCard));
    for (const card of [...five.children].slice(made.split(" ").length))
      card.classList.add("spare");
  }
}

let marked = "";

// Returns whether the hand or the game has changed.
export function markOwnHand(view) {
  const given = document.getElementById("terms").dataset.rules;
  const rules = given ? JSON.parse(given) : USUAL_RULES;
  const { dataset: marks } = view.querySelector("[data-marks]");
  const hands = ownHands(marks, rules);
  const now = JSON.stringify([given, hands.map(({ cards, mark }) => [cards, mark])]);
  if (now === marked) return false;
  marked = now;
  arrange(view, rules);
  for (const row of view.querySelectorAll("[data-kind]")) {
    const own = hands
      .filter(({ kind }) => kind === row.dataset.kind)
      .sort((a, b) => b.worth - a.worth);
    if (own.length) row.setAttribute("aria-current", "true");
    else row.removeAttribute("aria-current");
    row.querySelector("mark").textContent = own.length > 1 ? marks.one : (own[0]?.mark ?? "");
    row.querySelector("[data-own]").replaceChildren(...(own.length ? copies(own[0]) : []));
  }
  return true;
}
