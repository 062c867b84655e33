// Show one: the player's cards take the place of the tools, and a tap on one shows it.

import { drawCard } from "../fairness/cards.js";
import { onUpdate } from "../updates.js";
import { filled } from "../wording.js";
import { dockPart, hiddenField } from "./dock-parts.js";

const picker = document.getElementById("picker");
const opener = () => document.querySelector("#show [value=pick]");
let drawn;

// A card that has been shown is followed by "!".
function cardButton(text, index) {
  const [button, face] = [document.createElement("button"), drawCard(text.slice(0, 2))];
  const card = face.getAttribute("aria-label");
  button.setAttribute("aria-label", filled(dockPart("show").textContent, { card }));
  face.setAttribute("aria-hidden", "true");
  button.append(face);
  return Object.assign(button, {
    name: "do",
    value: `show-${index}`,
    disabled: text.endsWith("!"),
  });
}

function open({ form, dataset }) {
  drawn = { hand: form.elements.hand.value, hole: dataset.hole };
  const cards = dataset.hole.split(" ").map(cardButton);
  picker.replaceChildren(hiddenField("hand", drawn.hand), ...cards, dockPart("close"));
  picker.lastElementChild.focus({ preventScroll: true });
}

function close() {
  const hadFocus = picker.contains(document.activeElement);
  drawn = undefined;
  picker.replaceChildren();
  if (hadFocus) (opener() ?? picker.closest(".dock")).focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (target === opener()) open(target);
  else if (target.matches("#picker [data-part=close]")) close();
});

picker.addEventListener("keydown", ({ key }) => key === "Escape" && close());

// It closes once a card is shown, or the next hand is dealt.
onUpdate(() => {
  const now = opener();
  const isSame = now?.dataset.hole === drawn?.hole && now?.form.elements.hand.value === drawn?.hand;
  if (drawn && !isSame) close();
});
