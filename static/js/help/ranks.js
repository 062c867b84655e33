// Marks the player's own hand among the rankings, and shows its cards in place of the example.

import { bestFive } from "./best-five.js";

const cardsIn = (where) => [...document.querySelectorAll(`${where} [data-card]:not(.rabbit)`)];
const texts = (cards) => cards.map((card) => card.dataset.card);

function ownHands(marks) {
  const [hole, first, second] = ["#hole:not(.folded)", "#board", "#second-board"].map(cardsIn);
  if (!hole.length) return [];
  const hand = (board, mark) => ({
    ...bestFive(texts(hole), texts(board)),
    mark,
    from: [...hole, ...board],
  });
  // A second board counts once it has a card of its own.
  if (texts(first).join().startsWith(texts(second).join())) return [hand(first, marks.one)];
  return [hand(first, marks.first), hand(second, marks.second)];
}

function copies({ cards, made, from }) {
  return cards.map((text, at) => {
    const copy = from.find((card) => card.dataset.card === text).cloneNode(true);
    copy.classList.remove("lit");
    copy.classList.toggle("spare", at >= made);
    return copy;
  });
}

let marked = "";

// Returns whether the hand has changed.
export function markOwnHand(view) {
  view.querySelector("[data-omaha]").hidden = cardsIn("#hole").length <= 2;
  const { dataset: marks } = view.querySelector("[data-marks]");
  const hands = ownHands(marks);
  const now = JSON.stringify(hands.map(({ cards, mark }) => [cards, mark]));
  if (now === marked) return false;
  marked = now;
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
