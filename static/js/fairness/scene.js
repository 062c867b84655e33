// What the table's page says just now, as far as the proof goes. It reads only these, wherever
// they stand and whatever words are round them:
//
//   [data-next-deal]   its text is the next hand's seal, or at an open seed its deal id
//   [data-next-deck]   its text is how many cards the next hand's deck has
//   [data-next-seed]   at an open seed, its text is the hash of the seed after this one
//   [data-held]        its text is the client seed that the table holds for this viewer's seat
//   #deal              the last deal: data-hand, -id, -seats, its game's -deck and -hole, and
//                      perhaps -double, -over and -due
//   [data-cards]       "own" (with data-seat), "board", "secondBoard", or a seat that was dealt in
//   [data-card]        within those, each card that is drawn face up, such as "As". A rabbit's
//                      cards follow the board's, as they do in the deck
//   [data-button]      the seat of the dealer button

const find = (selector) => document.querySelector(selector);

export function readScene() {
  const faceUp = {};
  for (const holder of document.querySelectorAll("[data-cards]")) {
    const cards = [...holder.querySelectorAll("[data-card]")];
    faceUp[holder.dataset.cards] = cards.map((card) => card.dataset.card);
  }
  const { own: hole, ...others } = faceUp;
  return {
    table: location.pathname,
    coming: find("[data-next-deal]").textContent,
    deck: Number(find("[data-next-deck]").textContent),
    nextSeed: find("[data-next-seed]")?.textContent,
    held: find("[data-held]")?.textContent,
    deal: readDeal(find("#deal").dataset),
    seat: Number(find('[data-cards="own"]').dataset.seat ?? 0),
    hole,
    faceUp: others,
    button: Number(find("[data-button]")?.dataset.button ?? 0),
  };
}

function readDeal({ hand, id, seats, deck, hole, double, over, due = 0 }) {
  if (!hand) return undefined;
  return {
    number: Number(hand),
    id,
    seats: seats.split(" ").map(Number),
    deck: Number(deck),
    holeCards: Number(hole),
    isDoubleBoard: double !== undefined,
    isOver: over !== undefined,
    dueIn: Number(due),
  };
}

// A deal's id is its seal, or else an open seed's `table:hash:nonce`.
export function isSealed(id) {
  return !id.includes(":");
}

export function readDealId(id) {
  const [table, hash, nonce] = id.split(":");
  return { table, hash, nonce: Number(nonce) };
}
