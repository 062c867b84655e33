// The player's own words, which go in front of each client seed.

import { filled } from "../wording.js";
import { LONGEST_WORDS } from "./draws.js";
import { change } from "./notebook.js";
import { read, write } from "./pocket.js";

const form = document.getElementById("seed-words");
const field = form.querySelector("input");
const note = form.querySelector("#seed-words-note");
const hint = note.textContent;

// Phones curl quotes and join dashes and dots as they are typed.
function typedWords() {
  const plain = field.value.replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/[–—]/g, "-");
  return plain.normalize("NFKC").trim();
}

function fault(words) {
  const [stranger] = words.match(/[^ -~]/u) ?? [];
  if (stranger) return filled(note.dataset.badCharacter, { character: stranger });
  if (words.length <= LONGEST_WORDS) return "";
  return filled(note.dataset.tooLong, { count: words.length, most: LONGEST_WORDS });
}

function say(error, otherwise) {
  note.textContent = error || otherwise;
  note.className = error ? "error" : "hint";
  if (error) field.setAttribute("aria-invalid", "true");
  else field.removeAttribute("aria-invalid");
}

// Release 218293a kept them in the notebook.
function moveWords(book) {
  if (book.words) write("words", read("words", book.words));
  delete book.words;
  delete book.draws;
}

export async function keepWords(onSaved) {
  field.addEventListener("input", () => say(fault(typedWords()), hint));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const words = typedWords();
    if (fault(words)) return field.focus();
    const { saved, unkept } = note.dataset;
    const outcome = write("words", words) ? saved : unkept;
    say("", words ? outcome : hint);
    onSaved();
  });
  field.value = read("words", "");
  await change(moveWords);
  if (!field.matches(":focus")) field.value ||= read("words", "");
  onSaved();
}
