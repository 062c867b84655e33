// The player's own quick sizes as amounts for this turn, and the one that a bet opens at.

import { formatNumber } from "../wording.js";
import { bigBlind } from "./amounts.js";

// Thirds are typed as whole percentages, but are meant exactly.
const FRACTIONS = { 25: [1, 4], 33: [1, 3], 50: [1, 2], 66: [2, 3], 67: [2, 3], 75: [3, 4] };
const MOST_SIZES = 4;
const USUAL = { open_sizes: 2.5, raise_sizes: 3, pot_sizes: 50 };

const words = document.getElementById("turn-parts").dataset;

export function ownSizes() {
  return document.getElementById("quick-sizes")?.dataset.sizes ?? words.sizes;
}

// Once someone has raised, multiples of the big blind would all be too small.
function kindOf({ price, isPreflop }) {
  if (!isPreflop) return "pot_sizes";
  return price === bigBlind() ? "open_sizes" : "raise_sizes";
}

function sized(kind, size, { price, pot }) {
  const number = formatNumber(size);
  if (kind !== "pot_sizes") {
    const label = kind === "open_sizes" ? `${number} BB` : `${number}×`;
    return { kind, label, to: Math.round(price * size) };
  }
  const [above, below] = FRACTIONS[size] ?? [size, 100];
  const written = below === 100 ? words.noPercent.replace("0", number) : `${above}/${below}`;
  const to = price + Math.round((pot * above) / below);
  return { kind, label: size === 100 ? words.pot : written, to };
}

// The last is the most that is legal: the stack, or at pot-limit the pot.
export function quickSizes(turn) {
  const [kind, isPotLimit] = [kindOf(turn), turn.most < turn.allIn];
  const own = JSON.parse(ownSizes())[kind].filter((size) => !isPotLimit || size < 100);
  const last = { kind: "most", label: isPotLimit ? words.pot : words.allIn, to: turn.most };
  const hasRoomForPot = turn.isPreflop && !isPotLimit && own.length < MOST_SIZES;
  const pot = hasRoomForPot ? [sized("pot_sizes", 100, turn)] : [];
  return [...own.map((size) => sized(kind, size, turn)), ...pot, last];
}

// Before the flop, a usual raise grows by the price for each who has called it.
function forCallers({ price, pot, isPreflop }) {
  const uncontested = 1.5 * bigBlind() + price * (price > bigBlind() ? 2 : 1);
  return isPreflop ? Math.max(0, pot - uncontested) : 0;
}

// Their size that is nearest the usual one. Nobody is led into betting over half of their stack.
export function openingSize(turn) {
  const usual = sized(kindOf(turn), USUAL[kindOf(turn)], turn).to + forCallers(turn);
  const modest = quickSizes(turn)
    .map(({ to }) => to)
    .filter((to) => to >= turn.least && to <= Math.min(turn.most, turn.allIn / 2));
  modest.sort((one, other) => Math.abs(one - usual) - Math.abs(other - usual));
  return modest[0] ?? turn.least;
}
