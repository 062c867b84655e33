// Draws the boxes that can be ticked before a turn, from the table's short note of what it offers.

import { onUpdate } from "../updates.js";
import { filled } from "../wording.js";
import { countsInBigBlinds, formatAmount } from "./amounts.js";
import { dockPart, hiddenField } from "./dock-parts.js";

const form = document.getElementById("advance");
let drawn;

function choices({ at, call, free, chosen }) {
  const boxes = [...dockPart("choices").children];
  const middle = boxes[1];
  if (call) {
    // The amount is part of its value, so that guard.js takes a new price for a new button.
    middle.value = `call ${call}`;
    middle.textContent = filled(dockPart("call").textContent, {
      amount: formatAmount(Number(call)),
    });
  } else middle.disabled = free === undefined;
  const ticked = boxes.find(({ value }) => value.split(" ")[0] === chosen);
  if (ticked) ticked.value = "";
  ticked?.setAttribute("aria-checked", "true");
  const [hand, street, decision] = at.split(" ");
  const fields = Object.entries({ do: "advance", hand, street, decision });
  return [...boxes, ...fields.map((field) => hiddenField(...field))];
}

function waiting({ waits }) {
  const box = dockPart("wait").firstElementChild;
  box.setAttribute("aria-checked", waits);
  if (waits === "true") box.value = "post-to-enter";
  return [box];
}

// A box that is still there keeps its element, and so the focus and a finger that is on it.
function show(wanted) {
  const old = [...form.querySelectorAll("button")];
  const boxes = wanted.filter((each) => each.matches("button"));
  if (old.length !== boxes.length) return form.replaceChildren(...wanted);
  for (const [index, box] of old.entries()) {
    const { value, disabled, textContent } = boxes[index];
    Object.assign(box, { value, disabled, textContent });
    box.setAttribute("aria-checked", boxes[index].getAttribute("aria-checked"));
  }
  for (const field of form.querySelectorAll("input")) field.remove();
  form.append(...wanted.slice(boxes.length));
}

function draw() {
  const offer = document.getElementById("offer").dataset;
  const now = JSON.stringify([offer, countsInBigBlinds()]);
  if (now === drawn) return;
  drawn = now;
  if (offer.at) show(choices(offer));
  else show(offer.waits ? waiting(offer) : []);
}

onUpdate(draw);
document.addEventListener("preferences:changed", draw);
