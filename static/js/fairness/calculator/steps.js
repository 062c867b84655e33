// The working behind the calculator's answer.

import { drawCard } from "../cards.js";
import { leavesOf } from "../sealed-deck.js";
import { make, part, say } from "./page.js";

function swapRow({ top, bytes, pick }) {
  const skipped = bytes.slice(0, -1).flatMap((byte) => [make("s", byte), " "]);
  const cells = [[top], [...skipped, `${bytes.at(-1)} mod ${top + 1}`], [pick]];
  return make("tr", ...cells.map((cell) => make("td", ...cell)));
}

function openingRow({ card, turn }, places, openings) {
  const opening = openings.find((each) => each.card === card);
  const due = say("due", { turn: turn + 1, place: places[turn] });
  const row = make("li", make("p", make("span.inline-cards", drawCard(card)), " ", due));
  if (!opening) return row;
  const [ofPlace, ofCard] = leavesOf(opening);
  const text = `${opening.place}:${card}:${opening.salt}`;
  row.append(make("code", `place:${text}\n→ ${ofPlace}\ncard:${text}\n→ ${ofCard}`));
  return row;
}

export function showSteps({ shuffle, leaves = [], openings = [] }, checked) {
  const { hash, message, handKey, blocks, swaps, places = [], rows } = checked;
  // Both boards of a hand that is run twice may hold the same card.
  const byTurn = new Map(rows.flatMap((row) => row.cards).map((card) => [card.turn, card]));
  const opened = leaves.length ? [...byTurn.values()] : [];

  part("steps").dataset.shuffle = shuffle;
  for (const top of part("steps").querySelectorAll("[data-top]")) top.textContent = swaps.length;
  part("hash").textContent = hash;
  part("hash").closest("li").hidden = !hash;
  part("leaves").textContent = leaves.join("\n");
  part("message").textContent = message;
  part("key").textContent = handKey;
  part("places").textContent = places.join(" ");
  part("bytes").textContent = blocks.join("\n");
  part("swaps").replaceChildren(...swaps.map(swapRow));
  part("openings").replaceChildren(...opened.map((card) => openingRow(card, places, openings)));
  part("openings").closest("li").hidden = !opened.length;
}
