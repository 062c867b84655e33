// Stacks an amount in chips of a card room's colours. The figure beside them is what counts.

const MONEY = [
  [25_000_00, "teal"],
  [5000_00, "orange"],
  [1000_00, "yellow"],
  [500_00, "purple"],
  [100_00, "black"],
  [25_00, "green"],
  [5_00, "red"],
  [1_00, "white"],
  [25, "blue"],
  [5, "pink"],
  [1, "grey"],
];
// A tournament's chips are coloured as whole dollars are.
const TOURNAMENT = [
  [500_000, "pink"],
  [100_000, "blue"],
  ...MONEY.filter(([cents]) => cents >= 100).map(([cents, clay]) => [cents / 100, clay]),
];
const HIGHEST = 5;

const felt = document.querySelector(".felt");
const values = felt.dataset.unit === "chips" ? TOURNAMENT : MONEY;

// The colours in each stack, from the bottom. Small change that has no room lies on the last.
function stacksOf(amount, most) {
  const stacks = [];
  let left = amount;
  for (const [value, clay] of values) {
    const chips = Array(Math.min(Math.floor(left / value), HIGHEST)).fill(clay);
    left %= value;
    if (stacks.length === most) stacks.at(-1).push(...chips);
    else if (chips.length) stacks.push(chips);
  }
  return stacks.map((stack) => stack.slice(0, HIGHEST));
}

export function pileOf(amount, mostStacks = 3) {
  const pile = Object.assign(document.createElement("span"), { className: "pile" });
  pile.dataset.amount = amount;
  for (const clays of stacksOf(amount, mostStacks)) {
    const stack = pile.appendChild(document.createElement("span"));
    for (const clay of clays) {
      const chip = stack.appendChild(document.createElement("i"));
      chip.className = "chip";
      chip.dataset.clay = clay;
    }
  }
  return pile;
}

// An update takes the pile away, since the server knows nothing of it.
export function lay(holder, amount) {
  const pile = holder.querySelector(".pile");
  if (Number(pile?.dataset.amount ?? 0) === amount) return;
  pile?.remove();
  if (amount) holder.append(pileOf(amount));
}
