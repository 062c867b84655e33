// Reads a hand's JSON download, as docs/reference/verify.md sets it out, into the form's texts.

import { isClientSeed } from "../shuffle.js";
import { form } from "./form.js";
import { Mistake, readInputs } from "./inputs.js";

const MOST_BYTES = 1_000_000;
const FORMATS = [1, 2, 3, 4];
const SHUFFLES = { 1: "open", 2: "sealed" };
const GAMES = JSON.parse(form.dataset.games);

// Windows tools save text as UTF-16, with or without a mark. JSON starts with an ASCII character.
function encodingOf([first, second]) {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}

export async function readFile(file) {
  if (file.size > MOST_BYTES) throw new Mistake("file", "file-too-big");
  try {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return JSON.parse(new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes));
  } catch {
    throw new Mistake("file", "file-not-a-hand");
  }
}

function need(isSo) {
  if (!isSo) throw new Mistake("file", "file-damaged");
}

// A value with a gap in it could pass for two.
function word(value) {
  need(["string", "number"].includes(typeof value) && /^[\w-]+$/.test(value));
  return String(value);
}

function listed(items, write, separator) {
  need(Array.isArray(items));
  return items.map((item) => write(item ?? {})).join(separator);
}

const cardsText = (cards) => listed(cards, word, " ");

// A line for each hand of which only some cards were seen.
function partlyShown({ players, shown_singly: singly = [] }, holeCards) {
  need(Array.isArray(singly));
  need(singly.every((each) => players.some(({ seat }) => seat === each?.seat)));
  return players.flatMap(({ seat, cards }) => {
    const shown = singly.filter((each) => each.seat === seat).map(({ card }) => word(card));
    need(shown.length < holeCards);
    need(!cards || (Array.isArray(cards) && shown.every((card) => cards.includes(card))));
    const hidden = Array(holeCards - shown.length).fill("??");
    return shown.length && !cards ? [`${seat}:${[...shown, ...hidden].join(" ")}`] : [];
  });
}

function dealFields(hand) {
  const { players, shuffle, viewer, shown, shown_by_choice: byChoice } = hand;
  need([players, shown, byChoice].every(Array.isArray));
  need(Object.hasOwn(GAMES, hand.stakes?.game));
  const seats = players.map((player) => word(player?.seat));
  const seeds = Object.entries(shuffle.client_seeds ?? {});
  if (shuffle.client_seeds !== null) {
    need(String(seeds.map(([seat]) => seat).sort()) === String(seats.sort()));
    need(seeds.every(([, seed]) => isClientSeed(seed)));
  }
  // Cards that were seen, and are left out, would go unchecked.
  const seen = players.filter(({ cards }) => cards);
  const due = [...shown, ...byChoice, ...(viewer === null ? [] : [viewer])];
  need(due.every((seat) => seen.some((player) => player.seat === seat)));
  const { holeCards, deck } = GAMES[hand.stakes.game];
  const [board, second] = [hand.board, hand.second_board ?? []].map(cardsText);
  // The form does not ask which kind a second board is, so it would take a shared flop on trust.
  const isDoubleBoard = second && hand.board[0] !== hand.second_board[0];
  need(hand.stakes.double_board ? isDoubleBoard : !second || hand.board.length === 5);
  return {
    clients: seeds.map(([seat, seed]) => `${seat}:${seed}`).join("\n"),
    button: word(hand.placement?.button),
    hole: String(holeCards),
    deck: String(deck),
    cards: [
      ...seen.map(({ seat, cards }) => `${seat}:${cardsText(cards)}`),
      ...partlyShown(hand, holeCards),
    ].join("\n"),
    board,
    second,
    rabbit: hand.rabbit ? cardsText(hand.rabbit.cards) : "",
  };
}

function sealedFields({ seal, openings, leaves }) {
  const opening = ({ place, card, salt }) => [place, card, salt].map(word).join(":");
  const salts = listed(openings, opening, "\n");
  return { seal: word(seal), salts, leaves: listed(leaves, word, "\n") };
}

function openFields({ seed, seed_hash: hash, table, nonce }) {
  const secret = seed === null ? "" : word(seed);
  return { seed: secret, hash: word(hash), table: word(table), nonce: word(nonce) };
}

// Before the form is touched, so that a bad file loses nothing that was typed.
function tryOut(fields) {
  try {
    readInputs(fields);
  } catch (mistake) {
    need(!(mistake instanceof Mistake));
    throw mistake;
  }
}

// The `fields`, who was in the hand, and the code of what it `lacks` for a check, if anything.
export function readHand(hand) {
  if (!Number.isInteger(hand?.format)) throw new Mistake("file", "file-not-a-hand");
  if (!FORMATS.includes(hand.format)) throw new Mistake("file", "file-too-new");
  need(Object.hasOwn(SHUFFLES, hand.shuffle?.version));
  const shuffle = SHUFFLES[hand.shuffle.version];
  const own = shuffle === "sealed" ? sealedFields(hand.shuffle) : openFields(hand.shuffle);
  const fields = { shuffle, ...dealFields(hand), ...own };
  let lacks;
  if (shuffle === "open" && !fields.seed) lacks = "file-no-seed";
  if (shuffle === "open" && !fields.clients) lacks = "file-no-clients";
  if (!lacks) tryOut(fields);
  const names = Object.fromEntries(hand.players.map(({ seat, name }) => [seat, name]));
  return { fields, lacks, names, number: word(hand.number), viewer: hand.viewer };
}
