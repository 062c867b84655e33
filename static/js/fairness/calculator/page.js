// What the calculator writes with. Its sentences are in templates/fairness/sentences.html.

import { filled } from "../../wording.js";

const sentences = JSON.parse(document.getElementById("calculator").dataset.sentences);

export const part = (name) => document.querySelector(`[data-step="${name}"]`);

export function say(code, values = {}) {
  return filled(sentences[code], values);
}

// `kind` is a tag, and then any classes, as in "p.hint".
export function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

export function picture(kind, code) {
  const element = make(kind);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", say(code));
  return element;
}
