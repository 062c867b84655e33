// The player's own words, which go in front of each client seed.

import { LONGEST_WORDS } from "./draws.js";
import { change } from "./notebook.js";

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
  if (stranger)
    return `A seed cannot hold “${stranger}”. Use A to Z, digits and plain punctuation.`;
  if (words.length <= LONGEST_WORDS) return "";
  return `That is ${words.length} characters, and there is room for ${LONGEST_WORDS}.`;
}

function say(error, otherwise) {
  note.textContent = error || otherwise;
  note.className = error ? "error" : "hint";
  if (error) field.setAttribute("aria-invalid", "true");
  else field.removeAttribute("aria-invalid");
}

export async function keepWords(onSaved) {
  field.addEventListener("input", () => say(fault(typedWords()), hint));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const words = typedWords();
    if (fault(words)) return field.focus();
    await change((book) => Object.assign(book, { words }));
    say("", words ? "Saved. Your client seeds now start with these words." : hint);
    onSaved();
  });
  const saved = await change((book) => book.words);
  field.value ||= saved;
}
