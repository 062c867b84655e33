// Compares a note with the site's proof. The seal or the hash, the deck, the seats, the cards and
// this player's client seed come from the note, and never from the proof.

import { accuse, whyNotChecked } from "./notes.js";
import { openSeed } from "./open-seed.js";
import { readDealId } from "./scene.js";
import { fitsSeal, sealedDeck, unpackLeaves } from "./sealed-deck.js";
import { checkCards, hashOf, isClientSeed, turnsDue } from "./shuffle.js";

// A proof `isWhole` if it was asked for after the note's last card was seen. Another may have been
// overtaken by a card that a player chose to show, so a salt that it lacks is asked for.
export function judgeSealed(book, note, proof, isWhole) {
  const leaves = unpackLeaves(proof.leaves);
  if (!fitsSeal(leaves, note.id, note.deck))
    return accuse(book, note, [{ code: "wrong-leaves" }], proof);
  const openings = Array.isArray(proof.openings) ? proof.openings : [];
  const deal = (clientSeeds) => sealedDeck(note.id, clientSeeds, leaves, openings, note.deck);
  const faults = faultsIn(note, proof.client_seeds, deal);
  const certain = faults.filter(({ code }) => isWhole || code !== "no-salt");
  if (certain.length || !faults.length) settle(book, note, certain, proof.client_seeds, proof);
}

export function judgeOpen(book, note, answer) {
  const { hash, nonce } = readDealId(note.id);
  const seed = String(answer.seed);
  const deal = answer.deals.find((each) => each?.nonce === nonce);
  const against = { seed: answer.seed, deal };
  if (answer.seed && hashOf(seed) !== hash) {
    return accuse(book, note, [{ code: "wrong-seed" }], against);
  }
  if (!answer.seed || !deal) return accuse(book, note, [{ code: "no-record" }], against, "missing");
  const dealBy = (clientSeeds) => openSeed(seed, note.id, clientSeeds, note.deck);
  const faults = faultsIn(note, deal.client_seeds, dealBy);
  settle(book, note, faults, deal.client_seeds, against);
}

function faultsIn({ seat, seats, holeCards, isDoubleBoard, seen, held }, clientSeeds, deal) {
  const listed = { ...clientSeeds };
  const namesThePlayers =
    seats.includes(seat) &&
    String(Object.keys(listed).sort()) === String(seats.map(String).sort()) &&
    Object.values(listed).every(isClientSeed);
  if (!namesThePlayers) return [{ code: "wrong-client-seeds" }];
  // After a break in the connection nothing is `held`: another device may have sent a seed unseen.
  if (held && held !== listed[seat]) return [{ code: "seed-dropped" }];

  const [due, { faultOf }] = [turnsDue(seats, holeCards, isDoubleBoard), deal(listed)];
  return Object.entries(seen)
    .flatMap(([whose, sightings]) =>
      sightings.flatMap((cards) => checkCards(due, whose, cards.split(" "), faultOf)),
    )
    .filter(({ code }) => code);
}

function settle(book, note, faults, clientSeeds, against) {
  if (faults.length) return accuse(book, note, faults, against);
  const used = clientSeeds[note.seat];
  note.isOpen = false;
  if (used === note.clientSeed) note.status = note.isAnotherTry ? "anotherTry" : "verified";
  else if (note.status === "waiting") note.status = whyNotChecked(used);
}
