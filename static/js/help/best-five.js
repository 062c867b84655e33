// A player's best five cards, from cards written like "As". The server decides who wins; this only
// marks Help, at no cost to it. A test holds the two to the same answers.

const RANKS = "23456789TJQKA";
const ACE = 12;
const LOW_RANKS = "A2345678";
// Another game's come from the server: see `HandRules`, in poker/table/views/terms.py.
export const USUAL_RULES = {
  lowest_rank: 0,
  kinds: [
    "royal_flush",
    "straight_flush",
    "four_of_a_kind",
    "full_house",
    "flush",
    "straight",
    "three_of_a_kind",
    "two_pair",
    "pair",
    "high_card",
  ],
};

const rank = (card) => RANKS.indexOf(card[0]);

function choose(cards, count) {
  if (!count) return [[]];
  return cards.flatMap((card, at) =>
    choose(cards.slice(at + 1), count - 1).map((rest) => [card, ...rest]),
  );
}

function kindOf(sizes, isStraight, isFlush, top) {
  if (isStraight && isFlush) return top === ACE ? "royal_flush" : "straight_flush";
  if (isStraight || isFlush) return isFlush ? "flush" : "straight";
  if (sizes[0] === 4) return "four_of_a_kind";
  if (sizes[0] === 3) return sizes[3] === 2 ? "full_house" : "three_of_a_kind";
  if (sizes[0] === 2) return sizes[2] === 2 ? "two_pair" : "pair";
  return "high_card";
}

// The cards come back with those that count most first, and `made` of them are not kickers.
function judge(hand, { kinds, lowest_rank: lowest }) {
  const size = (card) => hand.filter((other) => other[0] === card[0]).length;
  const cards = [...hand].sort((a, b) => size(b) - size(a) || rank(b) - rank(a));
  const isLow = cards.map(rank).join() === [ACE, lowest + 3, lowest + 2, lowest + 1, lowest].join();
  if (isLow) cards.push(cards.shift());
  const [ranks, sizes] = [cards.map(rank), cards.map(size)];
  const areFive = cards.length === 5 && sizes[0] === 1;
  const isStraight = areFive && (isLow || ranks[0] - ranks[4] === 4);
  const isFlush = areFive && cards.every((card) => card[1] === cards[0][1]);
  const kind = kindOf(sizes, isStraight, isFlush, ranks[0]);
  const made = isStraight || isFlush ? 5 : sizes.filter((each) => each > 1).length || 1;
  const worth = ranks.reduce(
    (sum, each) => sum * RANKS.length + each,
    kinds.length - kinds.indexOf(kind),
  );
  return { kind, cards, made, worth };
}

// Before the flop, a hand is two cards alone.
function fives(hole, board, rules) {
  if (!rules.plays_two) return choose([...hole, ...board], Math.min(hole.length + board.length, 5));
  const shared = choose(board, Math.min(board.length, 3));
  return choose(hole, 2).flatMap((own) => shared.map((three) => [...own, ...three]));
}

const best = (hands) =>
  hands.reduce((one, other) => (other.worth > one.worth ? other : one), hands[0]);

export function bestFive(hole, board, rules = USUAL_RULES) {
  return best(fives(hole, board, rules).map((five) => judge(five, rules)));
}

// Five different ranks from ace to eight, if there are such.
export function bestLow(hole, board, rules) {
  const low = (card) => LOW_RANKS.indexOf(card[0]);
  const lows = fives(hole, board, rules)
    .filter((five) => new Set(five.map(low).filter((each) => each >= 0)).size === 5)
    .map((five) => ({
      kind: "low",
      cards: five.sort((a, b) => low(b) - low(a)),
      made: 5,
      worth: -five.reduce((sum, card) => sum + 2 ** low(card), 0),
    }));
  return rules.has_low ? best(lows) : undefined;
}
