// Cards by their two letters and by their names, and the order in which seats get them.

import { filled } from "../wording.js";

const RANKS = "23456789TJQKA";
const SUITS = { c: "clubs", d: "diamonds", h: "hearts", s: "spades" };
const SYMBOLS = { c: "♣", d: "♦", h: "♥", s: "♠" };

export const DECK = [...RANKS].flatMap((rank) => Object.keys(SUITS).map((suit) => rank + suit));

const SHORT_DECK = DECK.slice(-36);

// The size is the table's word, so any other gets the full deck: a table cannot make up a third.
export function deckOf(size) {
  return size === SHORT_DECK.length ? SHORT_DECK : DECK;
}

function nameOf([rank, suit]) {
  const wording = JSON.parse(document.querySelector("[data-card-wording]").dataset.cardWording);
  return filled(wording.card, {
    rank: wording.rank[RANKS.indexOf(rank)],
    suit: wording.suit[Object.keys(SUITS).indexOf(suit)],
  });
}

export function cardText([rank, suit]) {
  return rank.replace("T", "10") + SYMBOLS[suit];
}

export function drawCard(card) {
  const face = document.createElement("span");
  face.className = `card ${SUITS[card[1]]}`;
  face.dataset.card = card;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", nameOf(card));
  face.textContent = card[0].replace("T", "10");
  return face;
}

export function dealingOrder(seats, button) {
  const rising = [...seats].sort((one, other) => one - other);
  return [...rising.filter((seat) => seat > button), ...rising.filter((seat) => seat <= button)];
}
