// Spreads the seats round the felt, with the viewer's at the bottom. Everyone is sent the same
// seats. poker/table/views/spots.py does this for the first page.

import { glide, middle } from "./flights.js";

const TAKES_NO_SEAT = "#hole[data-seat], #barred:not(:empty)";

const felt = document.querySelector(".felt");
const places = [...felt.querySelectorAll(":scope > .place")];
let own = 1;

function isShown(place) {
  if (place.querySelector(".plate, .held-for")) return true;
  return place.querySelector(".sit") !== null && !document.querySelector(TAKES_NO_SEAT);
}

function spot(index, count) {
  if (index === 0) return "bottom";
  if (2 * index === count) return "top";
  return 2 * index < count ? `left-${index}` : `right-${count - index}`;
}

// A gap closes only between hands, and nobody makes way for a newcomer while the viewer decides.
function mayMove(isInHand) {
  const hasNewcomer = places.some((place) => !place.dataset.spot && isShown(place));
  return !isInHand || (hasNewcomer && !document.querySelector("#turn form"));
}

export function spread({ isSeen, isInHand }) {
  // Someone who has just stood up keeps their view of the table.
  const seat = Number(document.getElementById("hole").dataset.seat) || own;
  if (seat === own && !mayMove(isInHand)) return;
  own = seat;
  const shown = [...places.slice(own - 1), ...places.slice(0, own - 1)].filter(isShown);
  const spots = new Map(shown.map((place, index) => [place, spot(index, shown.length)]));
  if (places.every((place) => place.dataset.spot === spots.get(place))) return;

  const moving = isSeen ? shown.filter((place) => place.dataset.spot) : [];
  const before = moving.map(middle);
  for (const place of places) {
    if (spots.has(place)) place.dataset.spot = spots.get(place);
    else delete place.dataset.spot;
  }
  felt.dataset.aSide = Math.floor((shown.length - 1) / 2);
  felt.toggleAttribute("data-crowded", shown.length > 6);
  moving.forEach((place, index) => {
    glide(place, before[index], { duration: 450 });
  });
}
