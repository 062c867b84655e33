// What lies on the felt just now, read from the page, so that two moments can be compared.

const amountIn = (element) => Number(element?.querySelector("data")?.value ?? 0);
const faceUp = (holder) => [...(holder?.querySelectorAll("[data-card]") ?? [])];

function readSeat(element) {
  const part = (selector) => element.querySelector(selector);
  return {
    element,
    name: part(".name").textContent,
    stack: amountIn(part(".plate")),
    bet: amountIn(part(":scope > .bet")),
    hasChecked: part(".tags .check") !== null,
    isActing: part(".clock, .to-act") !== null,
    hasFolded: part(".tags :is(.fold, .muck)") !== null,
    backs: [...element.querySelectorAll(".back")],
    shown: faceUp(element),
    showsAfter: Number(part(".shown")?.dataset.order ?? 0),
    paid: Number(element.dataset.won ?? 0),
    hasGained: element.matches(".won"),
    hasButton: part(".disc") !== null,
  };
}

export function readFelt() {
  const [pot, hole] = [document.getElementById("pot"), document.getElementById("hole")];
  const taken = [...document.querySelectorAll(".felt .seat")].filter((seat) =>
    seat.querySelector(".plate"),
  );
  const seats = new Map(taken.map((seat) => [Number(seat.id.split("-")[1]), readSeat(seat)]));
  const [board, own] = [[...document.querySelectorAll(".board")].flatMap(faceUp), faceUp(hole)];
  const cards = [...board, ...own, ...[...seats.values()].flatMap((seat) => seat.shown)];
  return {
    hand: document.getElementById("deal")?.dataset.hand,
    seats,
    board,
    own,
    ownSeat: Number(hole.dataset.seat),
    // By name too, since an update changes the elements in place.
    known: new Set(cards.map((card) => card.dataset.card)),
    pot: amountIn(pot.querySelector("p")),
    bets: [...seats.values()].reduce((sum, seat) => sum + seat.bet, 0),
    sevenDeuce: pot.querySelector(".seven-deuce")?.dataset.paid,
    paidTo: pot.dataset.paidTo && JSON.parse(pot.dataset.paidTo),
  };
}
