// Amounts at the table: in money or a tournament's chips, or in big blinds if the player prefers.

import { onUpdate } from "../updates.js";
import { formatMoney, formatNumber } from "../wording.js";
import { writeBlinds } from "./read-amount.js";

const terms = () => document.getElementById("terms").dataset;
const asWritten = new WeakMap(); // by the server

export const isMoney = terms().unit === "cents";
export const bigBlind = () => Number(terms().bigBlind);

export const symbol = document.documentElement.dataset.currency;

export function countsInBigBlinds() {
  return document.documentElement.hasAttribute("data-big-blinds");
}

export function formatAmount(amount) {
  if (countsInBigBlinds()) return writeBlinds(amount, bigBlind());
  return isMoney ? formatMoney(amount) : formatNumber(amount);
}

function rewrite() {
  for (const amount of document.querySelectorAll(".room data")) {
    if (!amount.textContent.endsWith(" BB")) asWritten.set(amount, amount.textContent);
    const text = countsInBigBlinds() ? formatAmount(Number(amount.value)) : asWritten.get(amount);
    if (amount.textContent !== text) amount.textContent = text;
  }
}

onUpdate(rewrite);
document.addEventListener("preferences:changed", rewrite);
