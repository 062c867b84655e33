// Says in classes what the felt and each place hold. Asked with :has() instead, a browser would
// restyle every card and chip whenever anything on the page changed.

import { fetchOnce } from "../later.js";

const MORE_GAMES = "css/felt/other-games,felt/rabbit,felt/more-games,tables/games.css";
const OF_FELT = {
  "has-own-seat": "#hole[data-seat]",
  "has-own-cards": "#hole .card",
  "has-own-four": "#hole .card:nth-child(4)",
  "has-own-five": "#hole .card:nth-child(5)",
  "has-two-lines": "#hole p span",
  "has-own-lit": "#hole .lit",
  "has-own-pay": "[data-spot=bottom] .paid",
  "has-bottom-odds": "[data-spot=bottom] .odds .main",
  "has-top-seat": "[data-spot=top]",
  "has-bets": ".seat > .bet data",
  "has-many-pots": "#pot .all-sides",
  "has-lit": ".lit",
  "has-board": "#board .card",
  "has-news": "#plaque a",
  "has-seven-deuce": ".seven-deuce",
  "has-two-boards": "#second-board:not([hidden])",
  "has-board-winners": ".taken-by",
  "has-rabbit": ".rabbit",
  "has-bomb": "#bomb span",
};
const OF_PLACE = {
  "has-turn": ".clock, .to-act",
  "has-backs": ".back",
  "has-shown": ".shown",
  "has-four": ".held .card:nth-child(4)",
  "has-five": ".held .card:nth-child(5)",
  "has-lit": ".lit",
  "has-no-part": ".seat:not(.paid) .tags:has(em:not(.to-act)) ~ .held:empty",
  "has-offline": ".offline",
  "has-disc": ".disc",
  "has-odds": ".odds b",
  "has-tag": ".tags :is(em, .clock), .odds b",
  "has-long-bet": ".seat > .bet .long",
};

const felt = document.querySelector(".felt");

// A stylesheet cannot read the page's words by itself.
felt.style.setProperty("--first-run", JSON.stringify(felt.dataset.firstRun));
felt.style.setProperty("--second-run", JSON.stringify(felt.dataset.secondRun));

function mark(element, states) {
  const held = Object.keys(states).filter((name) => element.querySelector(states[name]));
  const classes = [element.classList[0], ...held].join(" ");
  if (element.className !== classes) element.className = classes;
}

// Your own cards are drawn apart from your seat, so they are marked once the others can see them.
function markShown() {
  const shown = felt.querySelectorAll("[data-spot=bottom] .shown:has(.back) [data-card]");
  const names = [...shown].map((card) => card.dataset.card);
  for (const card of felt.querySelectorAll("#hole .card")) {
    card.classList.toggle("is-shown", names.includes(card.dataset.card));
  }
}

export function markStates() {
  // If it fails, the next update asks again.
  if (document.querySelector("[data-more-games], #game-strip a, #bomb span"))
    fetchOnce(MORE_GAMES).catch(() => {});
  markShown();
  mark(felt, OF_FELT);
  for (const place of felt.querySelectorAll(":scope > .place")) mark(place, OF_PLACE);
}
