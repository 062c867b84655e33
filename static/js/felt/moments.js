// Acts out what happened between two readings of the felt, and names each moment for the sounds.
// All of it fits in the pauses that the table makes anyway, and no button waits for any of it.

import { pileOf } from "./chips.js";
import { cardBack, fly, glide, holdBack, middle, turnUp } from "./flights.js";

const DEAL_MS = 700;
const COLLECT_MS = 420;
const SHOW_MS = 350;
const POT_MS = 900;
const TELLING = "#hole p, .odds:not(:empty), .won-with, .taken-by";

const find = (selector, seat) => seat.element.querySelector(selector);
const dealer = () => middle(document.getElementById("pot"));
const pot = () => middle(document.querySelector("#pot p") ?? document.body);
const placed = (card) => ({ card, to: middle(card), width: card.offsetWidth });

function announce(moment, delay = 0) {
  const event = new CustomEvent("felt:moment", { detail: moment });
  setTimeout(() => document.dispatchEvent(event), delay);
}

// Each of these measures first and gives back what to do, so that the page is laid out once.

function deal(now) {
  const all = [...now.seats];
  const first = all.findIndex(([, seat]) => seat.hasButton) + 1;
  const hands = [...all.slice(first), ...all.slice(0, first)]
    .map(([number, seat]) => (number === now.ownSeat && now.own.length ? now.own : seat.backs))
    .filter((cards) => cards.length);
  const cards = hands.flatMap((hand, turn) =>
    hand.map((card, round) => ({ ...placed(card), order: round * hands.length + turn })),
  );
  const [from, gap] = [dealer(), Math.min(90, DEAL_MS / cards.length)];
  return () => {
    announce("deal");
    holdBack(TELLING, cards.length * gap + 450);
    for (const each of cards) {
      const delay = each.order * gap;
      if (each.card.dataset.card) turnUp(each, { from, delay, slide: 260 });
      else glide(each.card, from, { delay, duration: 320 }, { appears: true, to: each.to });
    }
  };
}

function actions(before, now, isCollected) {
  return [...now.seats].flatMap(([number, seat]) => {
    const was = before.seats.get(number);
    if (was?.name !== seat.name) return [];
    const plate = () => middle(find(".plate", seat));
    if (seat.hasFolded && was.backs.length && !seat.backs.length) {
      const [from, to] = [plate(), dealer()];
      const width = find(".plate", seat).offsetWidth / 3.5;
      return () => {
        announce("fold");
        for (const delay of [0, 50]) fly(cardBack(width), from, to, { delay, duration: 420 });
      };
    }
    if (seat.bet > was.bet) {
      const [bet, from] = [find(":scope > .bet", seat), plate()];
      const to = middle(bet);
      return () => {
        announce("chips");
        glide(bet, from, { duration: 260 }, { appears: true, to });
      };
    }
    // The call that ends a round is never shown as a bet.
    const putIn = was.stack + seat.paid - seat.stack;
    if (isCollected && (was.bet > 0 || putIn > 0)) {
      const [from, to] = [was.bet ? middle(find(":scope > .bet", seat)) : plate(), pot()];
      const amount = was.bet + putIn;
      return () => amount > 0 && fly(pileOf(amount), from, to, { duration: COLLECT_MS + 100 });
    }
    return seat.hasChecked && was.isActing && !seat.isActing ? () => announce("check") : [];
  });
}

function cards(before, now, start) {
  const isNew = (card) => !before.known.has(card.dataset.card) && card.offsetWidth > 0;
  const board = now.board.filter(isNew).map(placed);
  const shown = [...now.seats.values()].flatMap((seat) =>
    seat.shown.filter(isNew).map((card) => [placed(card), Math.min(seat.showsAfter, 2) * SHOW_MS]),
  );
  const from = board.length ? pot() : undefined;
  return () => {
    if (board.length) announce("board", start);
    board.forEach((each, index) => {
      turnUp(each, { from, delay: start + index * 110, slide: 200 });
    });
    for (const [each, delay] of shown) turnUp(each, { delay });
    if (board.length) holdBack(TELLING, start + board.length * 110 + 300);
    else if (shown.length)
      holdBack(".won-with", Math.max(...shown.map(([, delay]) => delay)) + 200);
  };
}

function payout(now) {
  const from = pot();
  const winners = now.paidTo.map((seats) =>
    seats
      .flatMap((number) => now.seats.get(number) ?? [])
      .map((seat) => [seat, middle(seat.element)]),
  );
  const start = COLLECT_MS + 200;
  return () => {
    announce("payout", start);
    if (now.seats.get(now.ownSeat)?.hasGained) announce("win", start + 300);
    winners.forEach((seats, index) => {
      const timing = {
        delay: start + index * Math.min(POT_MS, 2700 / winners.length),
        duration: 850,
      };
      for (const [seat, to] of seats) fly(pileOf(seat.paid, 5), from, to, timing);
    });
  };
}

function sevenDeuce(now, delay) {
  const [winner, dues] = JSON.parse(now.sevenDeuce);
  const at = (number) => middle(document.getElementById(`seat-${number}`));
  const [to, paid] = [at(winner), dues.map(([seat, amount]) => [amount, at(seat)])];
  return () => {
    announce("payout", delay);
    for (const [amount, from] of paid) fly(pileOf(amount), from, to, { delay, duration: POT_MS });
  };
}

export function actOut(before, now) {
  const isDeal = now.pot > 0 && !now.paidTo && (now.hand !== before.hand || before.paidTo);
  const isPayout = Boolean(now.paidTo && !before.paidTo);
  const isCollected = now.bets === 0 && before.bets > 0 && (now.pot > 0 || isPayout);
  const doings = isDeal
    ? [deal(now)]
    : [
        ...actions(before, now, isCollected),
        cards(before, now, isCollected ? COLLECT_MS / 2 : 0),
        ...(isCollected ? [() => announce("collect")] : []),
        ...(isPayout ? [payout(now)] : []),
        ...(now.sevenDeuce && !before.sevenDeuce
          ? [sevenDeuce(now, isPayout ? 2 * POT_MS : 0)]
          : []),
      ];
  for (const doing of doings) doing();
}
