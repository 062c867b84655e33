// Offers a friend the imported name that they are joining under, until they choose for themselves.

const list = document.getElementById("earlier-name");
const field = list.form.elements.namedItem("name");

// As `words_of` does on the server: without case, accents, punctuation or emoji.
function wordsOf(name) {
  const plain = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const folded = plain.toUpperCase().toLowerCase().trim();
  return folded.match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu)?.join(" ") ?? folded;
}

function likely() {
  const typed = wordsOf(field ? field.value : list.dataset.ownName);
  const named = [...list.querySelectorAll("[data-name]")];
  const found = named.filter((each) => wordsOf(each.dataset.name) === typed);
  return found.length === 1 ? found[0].value : "";
}

// A form that comes back with an error keeps what was chosen in it.
let hasChosen = ("wasSent" in list.dataset || list.value !== "") && list.value !== likely();

function offer() {
  if (!hasChosen) list.value = likely();
}

list.addEventListener("change", () => {
  hasChosen = true;
});
field?.addEventListener("input", offer);
offer();
