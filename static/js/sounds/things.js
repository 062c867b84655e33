// Cards, chips, a knuckle and a win. All are softer than the call to act, and none but the win is
// ever quite the same twice, since an exact repeat soon grates.

import { between, hiss, tone } from "./instruments.js";

// How a struck thing rings: each overtone's multiple of the pitch, its level and its seconds.
const CLAY = [
  [0.36, 0.35, 0.03],
  [1, 1, 0.055],
  [1.67, 0.7, 0.04],
  [2.38, 0.45, 0.028],
  [3.3, 0.2, 0.018],
];
// A phone's speaker plays only the upper three.
const TABLE_TOP = [
  [1, 1, 0.13],
  [2.3, 0.7, 0.08],
  [4.1, 0.5, 0.05],
  [6.7, 0.25, 0.03],
];
const MARIMBA = [
  [1, 1, 1.1],
  [2, 0.12, 0.6],
  [4, 0.16, 0.18],
];

function strike(out, at, overtones, pitch, level, rise) {
  for (const [multiple, share, length] of overtones) {
    tone(out, at, { pitch: pitch * multiple, level: level * share, rise, length });
  }
}

function chip(out, at, force) {
  strike(out, at, CLAY, between(2250, 2750), 0.115 * force, 0.0004);
  hiss(out, at, { pitch: 4200, level: 0.32 * force, rise: 0.0004, length: 0.016 });
}

// Each falls a little sooner and softer than the one before, as a stack settles.
function stack(out, at, count, force) {
  let time = at;
  for (let index = 0; index < count; index++) {
    chip(out, time, force * between(0.75, 1) * 0.86 ** index);
    time += between(0.04, 0.07) * 0.88 ** index;
  }
}

function slide(out, at, length, pitch, level) {
  hiss(out, at, { pitch, to: pitch * 0.45, narrowness: 0.8, level, rise: length * 0.25, length });
}

// It leaves the deck with a flick, and lands on the cloth.
function card(out, at, force) {
  const pitch = between(2300, 3000);
  hiss(out, at, { pitch, to: pitch * 1.9, level: 0.27 * force, rise: 0.03, length: 0.11 });
  hiss(out, at + 0.045, { pitch: 1500, level: 0.42 * force, length: 0.03 });
  hiss(out, at + 0.048, { pitch: 320, level: 0.8 * force, rise: 0.003, length: 0.07 });
}

function knock(out, at, force) {
  strike(out, at, TABLE_TOP, between(150, 165), 0.19 * force, 0.0015);
  hiss(out, at, { pitch: 900, level: 0.56 * force, length: 0.035 });
}

export const SOUNDS = {
  deal(out, at) {
    for (const after of [0, 0.11, 0.22, 0.33]) {
      card(out, at + after + between(0, 0.015), between(0.65, 0.9));
    }
  },
  board(out, at) {
    card(out, at, 1);
    hiss(out, at + 0.07, { pitch: 3200, level: 0.35, length: 0.025 });
  },
  fold(out, at) {
    slide(out, at, 0.3, between(2000, 2500), 0.18);
    slide(out, at + 0.04, 0.24, 3400, 0.08);
  },
  check(out, at) {
    knock(out, at, 1);
    knock(out, at + between(0.12, 0.14), 0.8);
  },
  chips(out, at) {
    stack(out, at, Math.round(between(3, 5)), 1);
  },
  collect(out, at) {
    slide(out, at, 0.4, 1100, 0.14);
    stack(out, at + 0.08, 4, 0.45);
    stack(out, at + 0.22, 5, 0.65);
  },
  payout(out, at) {
    slide(out, at, 0.6, 900, 0.18);
    stack(out, at + 0.05, 5, 0.45);
    stack(out, at + 0.22, 6, 0.6);
    stack(out, at + 0.42, 6, 0.8);
  },
  win(out, at) {
    [392, 494, 587, 784].forEach((pitch, index) => {
      strike(out, at + index * 0.085, MARIMBA, pitch, 0.12, 0.005);
    });
  },
};
