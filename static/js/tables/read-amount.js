// A typed amount, read as the server reads it: the twin of poker/rules/numbers.py, money.py, units.py
// and counting.py. tests/rules/typed_amounts.py holds them together.

import { formatNumber, groupMark } from "../wording.js";

const LONGEST = 24;
const TOO_MANY_CHIPS = 10n ** 15n;
const NUMBER = "([0-9.,' ]+?k?)";
const BLINDS = new RegExp(`^${NUMBER} ?(bbs?|big blinds?|)$`);
const MONEY = new RegExp(`^(\\$?) ?${NUMBER} ?(\\$|¢|c|cents?|)$`);
const PLAIN = /^(?=[.,]?\d)(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/;
const GROUPED =
  /^(?<whole>[1-9]\d{0,2}(?<mark>[.,' ])\d{3}(?:\k<mark>\d{3})*)(?:(?!\k<mark>)[.,](?<fraction>\d*))?$/;
const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const EITHER_BEFORE_K = /^[1-9]\d{0,2}[.,]\d{3} ?k$/;
const DIGIT = /\p{Nd}/u;

// Unicode keeps each script's digits in a run that starts at nought.
function asciiDigit(digit) {
  let before = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

function tidy(typed) {
  const plain = typed
    .replace(/\p{Nd}/gu, asciiDigit)
    .replace(/[\uff01-\uff60\uffe0-\uffe6]/g, (wide) => wide.normalize("NFKC"));
  return plain.replaceAll("’", "'").toLowerCase().trim().replace(/\s+/g, " ");
}

// As an exact fraction, [above, below], since a float would lose cents.
function readNumber(text, hasDecimals = true) {
  const isInDoubt = hasDecimals && THOUSANDS_OR_DECIMALS.test(text) && !text.includes(groupMark);
  if (isInDoubt || EITHER_BEFORE_K.test(text)) return null;
  const isThousands = text.endsWith("k");
  const number = text.replace(/ ?k$/, "").trimEnd();
  const digits = (number.match(GROUPED) ?? number.match(PLAIN))?.groups;
  if (text.length > LONGEST || !digits) return null;
  if (digits.fraction !== undefined && !hasDecimals && !isThousands) return null;
  const fraction = digits.fraction ?? "";
  const above = BigInt(digits.whole.replace(/\D/g, "") + fraction);
  return [above * (isThousands ? 1000n : 1n), 10n ** BigInt(fraction.length)];
}

const nearest = (above, below) => (2n * above + below) / (2n * below);
const whole = (above, below) => (above % below ? null : Number(above / below));

function readMoney(text, symbol) {
  const [, before, typed, after] = text.replaceAll(symbol.toLowerCase(), "$").match(MONEY) ?? [];
  const number = typed && text.length <= LONGEST && readNumber(typed);
  const inCents = !["", "$"].includes(after);
  if (!number || (inCents && before)) return null;
  return whole(number[0] * (inCents ? 1n : 100n), number[1]);
}

function readChips(text) {
  const number = readNumber(text, false);
  return number && number[0] / number[1] < TOO_MANY_CHIPS ? whole(...number) : null;
}

// Big blinds as they are shown: to a hundredth, or from 100 on to a tenth.
function roundedBlinds(amount, bigBlind) {
  const steps = amount < 100 * bigBlind ? 100n : 10n;
  return [nearest(BigInt(amount) * steps, BigInt(bigBlind)), steps];
}

export function writeBlinds(amount, bigBlind) {
  const [above, below] = roundedBlinds(amount, bigBlind);
  return `${formatNumber(Number(above) / Number(below))} BB`;
}

// In cents or chips, or null. The figure shown in big blinds for one of the bounds means that bound.
export function readAmount(typed, { isMoney, inBlinds, bigBlind, symbol, bounds = [] }) {
  const text = tidy(typed);
  const [, number, mark] = text.match(BLINDS) ?? [];
  if (!number || !(mark || inBlinds)) {
    const isMarked = [symbol.toLowerCase(), "$", "¢", "c"].some((it) => text.includes(it));
    if (inBlinds && !isMarked) return null;
    return isMoney ? readMoney(text, symbol) : readChips(text);
  }
  const [above, below] = readNumber(number) ?? [];
  if (!below) return null;
  const exact = bounds.filter((bound) => {
    const shown = roundedBlinds(bound, bigBlind);
    return shown[0] * below === above * shown[1];
  });
  return exact.length ? Math.max(...exact) : Number(nearest(above * BigInt(bigBlind), below));
}
